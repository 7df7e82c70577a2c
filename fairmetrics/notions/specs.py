"""Read the spec strings that name notions."""

import re
from dataclasses import MISSING, fields
from functools import lru_cache

from fairmetrics.errors import InputError, suggest
from fairmetrics.notions.base import Notion, WeightedSum
from fairmetrics.notions.registry import NAMED, NOTIONS, example_specs

LONGEST_SPEC = 100_000
_MOST_COLONS_PER_TERM = 8
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_NEXT_TERM = re.compile(rf"(?<![:,=<>])(?<![\d.]e)(?=[-+](?:{_NUMBER}\*)?[a-z])")
_TERM = re.compile(rf"(?P<sign>[-+]?)(?:(?P<factor>{_NUMBER})\*)?(?P<spec>.*)", re.DOTALL)


def notion(spec: "str | Notion") -> Notion:
    """Return the notion that a spec names. A notion is returned as it is.

    >>> notion("GGF:0.9")
    notion('ggf:0.9')
    >>> notion("mean - 0.5*std")([1, 3])
    1.5
    """
    if isinstance(spec, Notion):
        return spec
    if not isinstance(spec, str):
        raise InputError(
            f"A notion is a spec such as 'ggf' or 'alpha:2', not {spec!r:.60}. "
            "Give a built-in notion's name in quotes, or use fm.define for a formula of your own."
        )
    if len(spec) > LONGEST_SPEC:
        raise InputError(f"A spec may have at most {LONGEST_SPEC:,} characters.")
    return parse(spec)


@lru_cache(maxsize=256)
def parse(spec: str) -> Notion:
    text = re.sub(r" ?([-+*:,<>=]) ?", r"\1", " ".join(spec.lower().split()))
    terms: list[tuple[float, str]] = []
    for piece in filter(None, _NEXT_TERM.split(text)):
        term = _TERM.fullmatch(piece)
        assert term is not None
        if _is_hyphenated(terms, term):
            raise _unknown(text)
        terms.append((float(term["sign"] + (term["factor"] or "1")), term["spec"]))
    if len(terms) < 2 and all(factor == 1 for factor, _ in terms):
        return _single(terms[0][1] if terms else "")
    return WeightedSum(tuple((factor, _single(name)) for factor, name in terms))


def _is_hyphenated(terms: list[tuple[float, str]], term: re.Match[str]) -> bool:
    """Tell a misspelling such as max-min from a difference of two notions."""
    if len(terms) != 1 or term["factor"] or term["sign"] != "-":
        return False
    return terms[0][1].isalpha() and terms[0][1] not in NOTIONS | NAMED


def _single(text: str) -> Notion:
    name, colon, parameter = text.partition(":")
    if text.count(":") > _MOST_COLONS_PER_TERM:
        raise InputError(f"{text!r:.60} nests too many notions. Write name or name:parameter.")
    if name in NAMED:
        if colon:
            raise InputError(f"{name} takes no parameter. Write just {name!r}.")
        return NAMED[name]
    if name not in NOTIONS:
        raise _unknown(name)
    cls = NOTIONS[name]
    if colon:
        return cls.from_text(parameter)
    if any(field.default is MISSING for field in fields(cls)):
        raise InputError(f"{name} needs a parameter, as in {cls.example!r}.")
    return cls()


def _unknown(name: str) -> InputError:
    hint = suggest(name, [*NOTIONS, *NAMED])
    listed = ", ".join([*example_specs(), *NAMED])
    return InputError(f"Unknown notion {name!r:.60}.{hint or f' Choose from {listed}.'}")
