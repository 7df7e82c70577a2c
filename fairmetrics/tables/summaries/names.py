"""The names that totals and other summaries go by, in the main European languages."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
import pyarrow.compute as pc

from fairmetrics.tables.parsing.cells import mask


class Firmness(IntEnum):
    """How surely a name is a summary's, and so how much else must show that it is one."""

    PERSONAL = 0
    """Often a person, as "Max" or "N" is. It is a summary only beside another."""
    NAMESAKE = 1
    """A given name that also means a sum, as "Soma" does. If it agrees alone, it is in doubt."""
    LOOSE = 2
    """Such as "All pickers" or "all-reduce". It is a summary only if the numbers agree."""
    WORDED = 3
    """Such as "Total hours". One that disagrees is in doubt if it is last, or a total's size."""
    SURE = 4
    """Such as "Total". If the numbers disagree it is in doubt, and is not taken for an agent."""


class Summary(NamedTuple):
    """What a name says that its row or column holds."""

    statistic: str
    firmness: Firmness


# For each statistic, the words that mean nothing else, and then those that may be someone's name.
_WORDS = {
    "sum": (
        "total totals totale totales totali totaux totais totaal totalt grandtotal subtotal "
        "subtotals subtotaal subtotale eindtotaal gesamt insgesamt gesamtsumme gesamtergebnis "
        "zwischensumme summe summa somme razem ogółem łącznie celkem összesen yhteensä toplam "
        "ukupno итог итого всего всього разом σύνολο σ ∑ 合计 合計 总计 總計 総計 합계 totalsumma "
        "gesamtzahl teilsumme teilergebnis ergebnis "
        "spolu součet skupaj kokku kopā общо сумма ogolem",
        "sum sums all overall alle alla tot som soma somma suma everyone combined aggregate "
        "aggregated ensemble tous todos tutti samlet ialt zusammen",
    ),
    "mean": (
        "average avg mean mittelwert durchschnitt moyenne gemiddeld gemiddelde promedio média "
        "średnia průměr átlag keskiarvo medelvärde genomsnitt gennemsnit gjennomsnitt ortalama "
        "среднее 平均 averages mittelwerte gesamtmittelwert gesamtdurchschnitt durchschnittswert "
        "srednia priemer povprečje prosjek μέσος середнє средно middelværdi ⌀",
        "media mittel schnitt medel snitt medie medio médio moyen moy ø",
    ),
    "median": ("median mediane médiane mediana mediaan mediaani medián медиана", ""),
    "count": ("count anzahl aantal antal antall recuento conteggio contagem effectif", "n nombre"),
    "min": ("minimum minimo mínimo minimi минимум", "min lowest"),
    "max": ("maximum massimo máximo maksimum maksimi максимум", "max maks highest"),
    "std": (
        "std stdev stddev stdevp stdv deviation standardabweichung stabw écart ecart desviación "
        "desviacion deviazione desvio standaarddeviatie standaardafwijking odchylenie "
        "standardavvikelse отклонение standardabw stdabw",
        "sd",
    ),
    "variance": ("variance varianz varianza variantie variância wariancja дисперсия", "var"),
    "range": ("spannweite étendue", "range spread"),
    "error": ("stderr standardfehler", "sem se"),
    "variation": ("", "cv cov"),
    "percentile": ("percentile quartile perzentil quartil", "p50 p90 p95 p99"),
    "geomean": ("geomean", ""),
    "iqr": ("iqr", ""),
    "other": ("skewness kurtosis", "gini jain theil fairness"),
}
# These may be in anyone's name, but alone they are a summary's.
_SURE_ALONE = frozenset(["sum", "all", "overall", "aggregated", "somma", "zusammen"])
_GIVEN_NAMES = frozenset(["massimo", "máximo", "antal", "soma", "som", "alla"])
_PHRASES = {
    "i alt": "sum",
    "iš viso": "sum",
    "standard error": "error",
    "std error": "error",
    "std err": "error",
    "coefficient of variation": "variation",
    "geometric mean": "geomean",
    "1 st qu": "percentile",
    "3 rd qu": "percentile",
}
_FILLERS = frozenset(
    ["grand", "sub", "standard", "std", "st", "dev", "type", "típica", "estándar", "padrão"]
)
_FIRM = {word: name for name, (firm, _) in _WORDS.items() for word in firm.split()}
_WEAK = {word: name for name, (_, weak) in _WORDS.items() for word in weak.split()}
_INDEX = re.compile(r"(jain('?s)?( fairness)?|fairness|theil) index|gini (index|coefficient)")
_PERCENTILE = re.compile(r"(25|50|75|90|95|99) ?%|p\d\d")
_SPLIT = re.compile(r"[^\W\d_¹²³⁴-⁹]+|\d+|[∑%⌀]")
_CAMEL = re.compile(r"(?<=[a-z])(?=Total)|(?:(?<=Total)|(?<=Mean)|(?<=Average))(?=[A-Z])")
_CLUES = frozenset([*_FIRM, *_WEAK, "%", "p", "dev", "number", "index", "coefficient"]) | {
    phrase.split()[-1] for phrase in _PHRASES
}
_MOST_IN_PYTHON = 5000


def summary_named(name: str) -> Summary | None:
    """Return the summary that a name announces, if any.

    >>> summary_named("Grand Total:").firmness.name, summary_named("Summer")
    ('SURE', None)
    """
    words, folded = _words(name), name.strip(" :").lower()
    if _CLUES.isdisjoint(words):
        return None
    if _INDEX.fullmatch(folded):
        return Summary("other", Firmness.SURE)
    if phrased := _PHRASES.get(" ".join(words)):
        return Summary(phrased, Firmness.SURE)
    if words[:2] == ["number", "of"]:
        return Summary("count", Firmness.WORDED)
    if _PERCENTILE.fullmatch(folded) and (folded in _WEAK or folded.endswith("%")):
        return Summary("percentile", Firmness.PERSONAL)
    core = [word for word in words if word not in _FILLERS]
    core = core or ["std" if {"std", "st"} & set(words) else ""]
    if len(core) == 1 and (statistic := _FIRM.get(core[0]) or _WEAK.get(core[0])):
        if core[0] in _SURE_ALONE or (core[0] in _FIRM and core[0] not in _GIVEN_NAMES):
            return Summary(statistic, Firmness.SURE)
        if statistic not in ("sum", "mean"):
            return Summary(statistic, Firmness.PERSONAL)
        return Summary(statistic, Firmness.NAMESAKE if core[0] in _GIVEN_NAMES else Firmness.LOOSE)
    firm = [_FIRM[word] for word in core if word in _FIRM and word not in _GIVEN_NAMES]
    if firm:  # "Total average" is an average, and "Count Basie" is a person.
        statistic = next((each for each in firm if each != "sum"), "sum")
        return Summary(statistic, Firmness.PERSONAL if statistic == "count" else Firmness.WORDED)
    weak = [_WEAK.get(word) for word in core]
    if "sum" in weak:
        return Summary(
            "sum", Firmness.LOOSE if _GIVEN_NAMES.isdisjoint(core) else Firmness.NAMESAKE
        )
    if "mean" in weak:  # "Media nacional", or "Social Media".
        return Summary("mean", Firmness.NAMESAKE)
    extreme = weak[0] in ("min", "max") and not core[-1].isdecimal()  # As in "Max hours".
    return Summary(str(weak[0]), Firmness.PERSONAL) if extreme else None


def is_total(name: str) -> bool:
    """Say whether a name, such as Total or All, can mean nothing but a total."""
    return summary_named(name) == Summary("sum", Firmness.SURE)


def summaries_among(names: Any) -> dict[int, Summary]:
    """Return the positions of summaries' names in an Arrow array of distinct names."""
    positions = np.arange(len(names))
    if len(names) > _MOST_IN_PYTHON:
        gap = "[^a-zà-ɏα-ӿ]"  # The class of all letters takes milliseconds to compile.
        clue = f"total|%|(^|{gap})({'|'.join(_CLUES - {'p'} | {'p[59][059]'})})($|{gap})"
        positions = positions[mask(pc.match_substring_regex(names, clue, ignore_case=True))]
        names = names.take(positions)
    texts = names.to_pylist()
    if _CLUES.isdisjoint(_words("\n".join(texts))):
        return {}
    pairs = zip(positions.tolist(), map(summary_named, texts), strict=True)
    return {position: summary for position, summary in pairs if summary}


def own_words(names: Sequence[str]) -> list[str]:
    """Leave out the words that most of the names have, as "mean" in "a_mean_wait"."""
    words = [_words(name) for name in names]
    counts = Counter(word for each in words for word in set(each))
    return [" ".join(word for word in each if counts[word] <= 0.75 * len(names)) for each in words]


def continues_series(name: str, others: Sequence[str]) -> bool:
    """Say whether a name is the next of others that count up, or is one of them.

    >>> continues_series("f3", ["f1", "f2"]), continues_series("999", ["1", "2"])
    (True, False)
    """
    stems, numbers = zip(*map(_stem_and_number, [name, *others]), strict=True)
    known = sorted({number for number in numbers[1:] if number is not None})
    if len(set(stems)) > 1 or None in numbers or len(known) < 2:
        return False
    step = max(np.diff(np.array(known, object)))
    return bool(known[0] - step <= numbers[0] <= known[-1] + step)


def _stem_and_number(name: str) -> tuple[str, int | None]:
    if found := re.fullmatch(r"(.*?)(\d{1,30})(\D*)", name[-100:]):
        return re.sub(r"\d+", "", f"{found[1]}#{found[3]}"), int(found[2])
    if found := re.fullmatch(r"(|.*[ _-])([A-Za-z])", name[-100:]):
        return found[1], ord(found[2])
    return name, None


def _words(text: str) -> list[str]:
    joined = "Total" in text or "Mean" in text or "Average" in text
    return _SPLIT.findall((_CAMEL.sub(" ", text) if joined else text).lower())
