"""Lays the overview's numbers out as stacked columns. Sizes are percentages of a plot's height."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from governance.attention.overview import AGES, Overview, Week, share
from governance.attention.spot_checks import Decider
from review.labels import label

# overview.css has this many colours. The last one is shared by all further series.
COLOURS = 6
# The rest of the height is left for the figure above the tallest column.
TALLEST = 86


@dataclass(frozen=True, slots=True)
class Segment:
    colour: int
    y: str
    height: str


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    figure: str
    segments: list[Segment]


@dataclass(frozen=True, slots=True)
class Plot:
    columns: list[Column]
    legend: list[str]
    # The same as a table: each row's name, and its number in each column.
    rows: Sequence[tuple[str, Sequence[object]]]


def share_as_text(reached: int, items: int) -> str:
    return f"{share(reached, items):.1%}" if reached or items else "\N{EN DASH}"


def reach_plot(overview: Overview) -> Plot:
    weeks = overview.weeks
    shares = [share(week.reached, week.items) for week in weeks]
    columns = [
        Column(_week(week), f"{part:.0%}" if part or week.items else "", list(_stack([part], max(shares))))
        for week, part in zip(weeks, shares, strict=True)
    ]
    rows: list[tuple[str, Sequence[object]]] = [
        (_("Reached a person"), [week.reached for week in weeks]),
        (_("Claims and pairs"), [week.items for week in weeks]),
        (_("Share"), [share_as_text(week.reached, week.items) for week in weeks]),
    ]
    return Plot(columns, [], rows)


def rules_plot(overview: Overview, deciders: Sequence[Decider]) -> Plot:
    names = {decider.key: decider.name for decider in deciders}
    series = {key: names[key] for key, _count in overview.automatic.most_common()}
    return _counts_plot([_week(week) for week in overview.weeks], [week.automatic for week in overview.weeks], series)


def age_plot(overview: Overview) -> Plot:
    between = pairwise(AGES[1:])
    labels = [
        _("Today"),
        *(_("%(least)s to %(most)s days") % {"least": start, "most": end - 1} for start, end in between),
        _("%(least)s days or more") % {"least": AGES[-1]},
    ]
    return _counts_plot(labels, overview.ages, {kind: label(kind) for kind, _count in overview.open.most_common()})


def _counts_plot(labels: Sequence[str], counts: Sequence[Counter[str]], series: Mapping[str, str]) -> Plot:
    top, columns = max(counted.total() for counted in counts), []
    for name, counted in zip(labels, counts, strict=True):
        parts = [counted[key] for key in series]
        stack = _stack([*parts[: COLOURS - 1], sum(parts[COLOURS - 1 :])], top)
        columns.append(Column(name, _short(counted.total()), list(stack)))
    names = list(series.values())
    legend = names if len(names) <= COLOURS else [*names[: COLOURS - 1], _("Others")]
    return Plot(columns, legend, [(name, [counted[key] for counted in counts]) for key, name in series.items()])


def _stack(parts: Sequence[float], top: float) -> Iterator[Segment]:
    y = 100.0
    for colour, part in enumerate(parts):
        if part:
            height = TALLEST * part / top
            y -= height
            yield Segment(colour, f"{y:.2f}%", f"{height:.2f}%")


def _short(count: int) -> str:
    """Narrow enough to stand above a column on a phone."""
    for unit, size in (("M", 10**6), ("k", 10**3)):
        if count >= size:
            decimals = 1 if count < 10 * size else 0
            return f"{count / size:.{decimals}f}{unit}"
    return str(count or "")


def _week(week: Week) -> str:
    return date_format(week.monday, _("j M"))
