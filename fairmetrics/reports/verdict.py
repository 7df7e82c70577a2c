"""A comparison's findings, in sentences."""

import numpy as np

from fairmetrics.comparing import Comparison, Measure
from fairmetrics.comparing.ranking import Flags
from fairmetrics.intervals import CONFIDENCE
from fairmetrics.reports import scorecard
from fairmetrics.scoring import Scores
from fairmetrics.text import listing, number, percent, shorten

_MOST_SENTENCES = 8


def _name(found: Comparison, i: int) -> str:
    return shorten(found.name(i), 72)


def _leaders(found: Comparison, measure: Measure) -> list[int]:
    return [int(i) for i in np.flatnonzero(measure.level == measure.level.max())]


def _is_open(found: Comparison, measure: Measure) -> bool:
    """Say whether the data cannot tell the best from some other allocation."""
    return bool(measure.leading.sum() > len(_leaders(found, measure)))


def _standing(found: Comparison, measure: Measure, title: str, best: str) -> str:
    rows = np.flatnonzero(measure.leading).tolist()
    if not _is_open(found, measure):
        return (
            f"All tie on {title}."
            if len(rows) == len(found)
            else f"{_subject(found, rows)} {best}."
        )
    if len(rows) == len(found):
        return f"The data cannot tell {_names(found, rows)} apart by {title}."
    return f"{_subject(found, rows)} {best}, and the data cannot tell them apart."


def _names(found: Comparison, rows: list[int], most: int = 3) -> str:
    return listing([_name(found, i) for i in rows[:most]], most, len(rows))


def headline(found: Comparison) -> str:
    """Name the most efficient allocation and the fairest, and say if either is dominated."""
    return f"At {found.at}: " * bool(found.at) + _headline(found)


def _headline(found: Comparison) -> str:
    if len(found) == 1:
        return f"{_name(found, 0)} is the only allocation, so there is nothing to compare."
    efficient, fair = _leaders(found, found.efficiency), _leaders(found, found.fairness)
    by = f"fairest by {_title(found)}"
    if np.isnan(found.fairness.value.interval()[0]).any() and found.has_intervals:
        by += " in this sample" if found.scores.resampler else " in these runs"
    unsure = [_is_open(found, measure) for measure in (found.efficiency, found.fairness)]
    if all(unsure) and (found.efficiency.leading & found.fairness.leading).all():
        names, title = _names(found, list(range(len(found)))), found.efficiency.title
        return f"The data cannot tell {names} apart by {title} or by {_title(found)}."
    if any(unsure):
        first = _standing(found, found.efficiency, found.efficiency.title, "the most efficient")
        return f"{first} {_standing(found, found.fairness, _title(found), f'the {by}')}"
    if len(efficient) == len(fair) == len(found):
        named, said = fair, f"All tie on {found.efficiency.title} and on {_title(found)}."
    elif len(efficient) == len(found):
        named = fair
        said = f"All tie on {found.efficiency.title}. {_subject(found, fair)} the {by}."
    elif named := sorted(set(efficient) & set(fair)):
        said = f"{_subject(found, named)} both the most efficient and the {by}."
    else:
        named = efficient + fair
        said = f"{_subject(found, efficient)} the most efficient, and "
        said += f"{_subject(found, fair)} the {by}."
    return said + _if_dominated(found, named)


def _if_dominated(found: Comparison, rows: list[int]) -> str:
    if found.episodes is not None or not (beaten := [i for i in rows if found.orderings.pareto[i]]):
        return ""
    rival = _name(found, (found.orderings.pareto[beaten[0]] or [])[0])
    than = f" than under {_name(found, beaten[0])}" * (len(beaten) > 1)
    return (
        f" But {_subject(found, beaten)} Pareto-dominated: "
        f"under {rival} some agent does better{than}, and none worse."
    )


def _subject(found: Comparison, rows: list[int]) -> str:
    return f"{_names(found, rows)} {'is' if len(rows) == 1 else 'are'}"


def _title(found: Comparison) -> str:
    """Name the notion, with its spec if the title leaves a parameter out."""
    has_parameter = ":" in found.fairness_spec and found.fairness_spec not in found.fairness.title
    if found.episodes is not None and found.fairness_spec not in found.of_mean:
        return f"{found.fairness.title} of the mean values"
    expected = "expected " * (found.fairness_spec in found.of_mean)
    return expected + found.fairness.title + f" ({found.fairness_spec})" * has_parameter


def trade_offs(found: Comparison) -> list[str]:
    """Say what each allocation gives up and gains against the baseline, the front first."""
    others = np.lexsort((-found.efficiency.level, ~found.on_front))
    others = others[others != found.baseline]
    front = others[found.on_front[others]]
    if len(front) > _MOST_SENTENCES:
        others = front[np.linspace(0, len(front) - 1, _MOST_SENTENCES).round().astype(int)]
    said = [_trade_off(found, int(i)) for i in others[:_MOST_SENTENCES]]
    if (rest := len(found) - 1 - len(said)) > 0:
        said.append(f"And {rest:,} more.")
    return said


def _trade_off(found: Comparison, i: int) -> str:
    efficiency, fairness = found.efficiency, found.fairness
    better = np.sign(efficiency.level[i] - efficiency.level[found.baseline])
    fairer = np.sign(fairness.level[i] - fairness.level[found.baseline])
    size = _size(found.price_of_fairness[i], efficiency, i)
    if not better:
        price = f"has the same {efficiency.title}"
    elif efficiency.sign > 0:
        price = f"{'gains' if better > 0 else 'gives up'} {size} of {efficiency.title}"
    else:
        price = f"saves {size} of" if better > 0 else f"adds {size} to"
        price += f" {efficiency.title}"
    link = "for" if better < 0 < fairer else "and has" if better else "with"
    sentence = f"{_name(found, i)} {price} {link} {_gain(found, i, fairer)}."
    if not found.on_front[i]:
        sentence += f" It is off the front: {_why_off(found, i)}."
    return sentence + _uncertainty(found, i)


def _size(share: float, measure: Measure, i: int) -> str:
    """Give a change as a share of the baseline or, where that is 0, in its own unit."""
    return percent(abs(share)) if np.isfinite(share) else number(abs(measure.difference.mean[i]))


def _gain(found: Comparison, i: int, fairer: int) -> str:
    fairness, notion = found.fairness, found.notions[found.fairness_spec]
    if not fairer:
        return f"the same {fairness.title}"
    if notion.kind == "ordering" or not np.isfinite(fairness.difference.mean[i]):
        return f"a {'better' if fairer > 0 else 'worse'} {fairness.title}"
    size, rises = _size(found.fairness_gain[i], fairness, i), fairer * fairness.sign > 0
    if notion.kind == "inequality" and notion.degree:
        return f"{size} {'more' if rises else 'less'} {fairness.title}"
    if notion.kind == "welfare" and fairness.sign < 0:  # Of costs, higher welfare is worse.
        return f"{size} {'better' if fairer > 0 else 'worse'} {fairness.title}"
    return f"{size} {'higher' if rises else 'lower'} {fairness.title}"


def _why_off(found: Comparison, i: int) -> str:
    efficient, fair = found.efficiency.level, found.fairness.level
    strength = np.where((efficient >= efficient[i]) & (fair >= fair[i]), efficient + fair, -1)
    rival = int(strength.argmax())
    if strength[rival] == strength[i]:
        return f"no agent is worse off under {_names(found, found.orderings.pareto[i] or [], 1)}"
    if efficient[rival] == efficient[i]:
        return f"{_name(found, rival)} is as efficient, and fairer"
    if fair[rival] == fair[i]:
        return f"{_name(found, rival)} is as fair, and more efficient"
    return f"{_name(found, rival)} is better on both"


def _uncertainty(found: Comparison, i: int) -> str:
    parts, unsure = [], []
    measures = [found.efficiency] + [found.fairness] * (found.fairness_spec in found.ranks)
    for measure in measures:
        low, high = (end[i] for end in measure.difference.interval())
        if not np.isnan(low):
            (cell,) = scorecard.estimates(measure.difference, [i])
            parts.append(f"{measure.title} {'+' * bool(measure.difference.mean[i] > 0)}{cell}")
            unsure += [measure.title] * bool(low <= 0 <= high and low < high)
    if not parts:
        return ""
    chance = f" The change in {listing(unsure)} may be chance." if unsure else ""
    return f" Differences: {', '.join(parts)}.{chance}"


def findings(found: Comparison) -> list[str]:
    """Say where the notions disagree, and what is dominated."""
    agreement = _certainty(found) if found.has_intervals else _disagreement(found)
    return list(filter(None, [agreement, *_dominance(found)]))


def _certainty(found: Comparison) -> str | None:
    """Say by which notions the best stands clear of the rest."""
    specs = [spec for spec in scorecard.compared_specs(found) if spec in found.ranks]
    measures = {spec: found.measures[spec] for spec in specs}
    measures |= {f"{spec}_of_mean": found.of_mean[spec] for spec in specs if found.of_mean}
    if len(measures) < 2 or len(found) < 2:
        return None
    unsure: list[str] = []
    by_winner: dict[str, list[str]] = {}
    for key, measure in measures.items():
        if _is_open(found, measure):
            unsure.append(key)
        elif not (measure.leading.all() or np.isnan(measure.value.interval()[0]).any()):
            by_winner.setdefault(_names(found, _leaders(found, measure)), []).append(key)
    wins = "; ".join(f"{winner} by {listing(won, 13)}" for winner, won in by_winner.items())
    said = [f"Clearly best: {wins}."] * bool(wins)
    said += [f"The data cannot tell which is best by {listing(unsure, 13)}."] * bool(unsure)
    return " ".join(said)


def _disagreement(found: Comparison) -> str | None:
    """Say where the notions disagree. That takes two notions and two allocations."""
    shown = {spec: found.ranks.get(spec) for spec in scorecard.compared_specs(found)}
    ranks = {spec: rank for spec, rank in shown.items() if isinstance(rank, np.ndarray)}
    if found.orderings.leximin is not None:
        ranks["leximin"] = found.orderings.leximin
    if len(ranks) < 2 or len(found) < 2:
        return None
    specs, table = list(ranks), np.array(list(ranks.values()))
    best = np.flatnonzero((table == 1).all(axis=0)).tolist()
    if not best:
        specs_by_winner: dict[str, list[str]] = {}
        for spec, rank in ranks.items():
            if rank.max() > 1:
                winner = _names(found, np.flatnonzero(rank == 1).tolist())
                specs_by_winner.setdefault(winner, []).append(spec)
        wins = (f"{winner} by {listing(won, 13)}" for winner, won in specs_by_winner.items())
        return f"The notions disagree on the best: {'; '.join(wins)}."
    # Sort by each notion's rank in turn. The notions agree exactly if no rank then falls.
    order = np.lexsort(table[::-1])
    steps = np.diff(table[:, order])
    if not len(reversals := np.argwhere(steps.T < 0)):
        return f"The notions agree on the order: {_subject(found, best)} best."
    place, opposed = reversals[0]
    first, second = (_name(found, i) for i in order[place : place + 2])
    return (
        f"The notions agree that {_subject(found, best)} best, but disagree below: "
        f"{specs[(steps[:, place] > 0).argmax()]} prefers {first} to {second}, and "
        f"{specs[opposed]} the reverse."
    )


def _dominance(found: Comparison) -> list[str]:
    """Say which allocations are Pareto or Lorenz dominated, and what follows from that."""
    said = []
    averaged = found.replicates.column is not None or found.episodes is not None
    basis = "in the mean values" if averaged else "in this sample" * found.has_intervals
    for kind, lists, rule in (
        ("Pareto", found.orderings.pareto, "some agent does better and none worse"),
        ("Lorenz", found.orderings.lorenz, "every worst-off share does at least as well"),
    ):
        meaning = ", ".join(filter(None, [rule, basis]))
        beaten = {i: better for i, better in enumerate(lists) if better}
        if len(beaten) > 3:
            said.append(f"{len(beaten):,} of {len(found):,} are {kind}-dominated ({meaning}).")
        elif beaten:
            pairs = (f"{_names(found, by)} over {_name(found, i)}" for i, by in beaten.items())
            said.append(f"{kind} dominance ({meaning}): {'; '.join(pairs)}.")
        elif len(found) > 1 and not basis and any(better is not None for better in lists):
            said.append(f"No allocation {kind}-dominates another.")
    return said


def without_interval(found: Comparison) -> str:
    """Say what a star or bold type means for a score that has no interval, if one is shown."""
    shown = [found.measures.get(spec) for spec in scorecard.compared_specs(found)]
    bare = any(x and np.isnan(x.value.interval()[0]).all() for x in (found.efficiency, *shown))
    return " With no interval, only the best is marked." * (bare and found.has_intervals)


def method(found: Comparison) -> list[str]:
    """Say what was averaged, and what the intervals are."""
    ending = f"The scores are those at {found.at}." * bool(found.at)
    said = [ending, _episodes(found), _replication(found), _resampling(found)]
    return list(filter(None, said))


def _episodes(found: Comparison) -> str | None:
    if found.episodes is None:
        return None
    return (
        f"Each run has {scorecard.count_range(found.episodes, 'episode')}. The expected welfare "
        "(ESR) is the mean of their scores, and the welfare of the expected returns (SER) is the "
        "score of the agents' means."
    )


def _pairing(paired: Flags, by: str, otherwise: str) -> str:
    if paired.all():
        return f"Differences are paired by {by}."
    partly = f"paired by {by} where those match, else " * bool(paired.sum() > 1)
    return f"Differences are {partly}{otherwise}."


def _replication(found: Comparison) -> str | None:
    replicates = found.replicates
    if replicates.column is None:
        return None
    if replicates.counts.max() == 1:
        return f"Each has one replicate ({replicates.column}), so any difference may be chance."
    runs = scorecard.count_range(replicates.counts, "replicate")
    return (
        f"Means over {runs} ({replicates.column}), ± a {CONFIDENCE:.0%} Student's t interval. "
    ) + _pairing(replicates.paired(found.baselines), "replicate", "Welch's")


def _resampling(found: Comparison) -> str | None:
    if (resampler := found.scores.resampler) is None:
        return None
    paired = np.array([resampler.paired(i, found.baseline) for i in range(len(found))])
    return f"{resampling(found.scores)} {_pairing(paired, 'agent', 'of independent samples')}"


def resampling(scores: Scores) -> str:
    """Say what the intervals in brackets are, if there are any."""
    if scores.resampler is None:
        return ""
    bootstrap = scores.resampler.bootstrap
    return (
        f"In brackets: {CONFIDENCE:.0%} studentised bootstrap intervals, from "
        f"{bootstrap.resamples:,} resamples of the agents with seed {bootstrap.seed}."
    )
