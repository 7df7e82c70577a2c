from hypothesis import given
from hypothesis import strategies as st

from fairmetrics.text import decimals_for, number, number_column, percent, plus_minus


@given(st.lists(st.floats(-2e4, 2e4) | st.floats(0.99, 1.01) | st.floats(), min_size=1, max_size=4))
def test_a_column_is_written_as_its_cells_would_be(values):
    assert number_column(values) == [number(value, decimals_for(values)) for value in values]


@given(st.floats(1e-300, 1 - 1e-13), st.floats(0, 1e6))
def test_no_score_is_rounded_to_a_perfect_one(score, beside):
    for text in (number(score), number_column([score, beside])[0]):
        assert 0 < float(text) < 1
    assert 0 < float(percent(score).removesuffix("%")) < 100


def test_no_digits_beyond_those_that_matter():
    assert plus_minus(10.97, 0.996) == "10.97 ± 1.00"
    assert number_column([5.055, 29838278656.0]) == ["5.055", "29,838,278,656"]
