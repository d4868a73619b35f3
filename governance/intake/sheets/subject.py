"""Guesses which column holds the subjects. The order of the columns counts only where nothing else does."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from governance.intake.loading import Column, Loading
from governance.intake.sheets.cells import is_figure
from governance.intake.sheets.headings import ATTRIBUTE, NAMES, NUMBERED, RECORD, THING
from governance.intake.sheets.refs import entity_ref, value_ref
from graph import rows
from graph.errors import Invalid
from graph.models import Observation
from graph.setup import Setup
from graph.text import fold_identifier

# Such as PO-1 or 1042, but not a rank such as 2.
_CODE = re.compile(r"(?=.*\d).{3}")
_NAMES_LOOKED_UP = 20


class Candidate(NamedTuple):
    column: Column
    texts: list[str]

    @property
    def heading(self) -> str:
        return fold_identifier(self.column.heading)

    @property
    def distinct(self) -> int:
        return len(set(self.texts))

    @property
    def holds_codes(self) -> bool:
        return all(map(_CODE.match, self.texts))

    @property
    def is_numbered(self) -> bool:
        return bool(NUMBERED.search(self.column.heading))

    @property
    def is_thing(self) -> bool:
        return bool(THING.fullmatch(self.heading))

    @property
    def is_unfilled_subject(self) -> bool:
        return not self.texts and (self.is_thing or bool(RECORD.fullmatch(self.heading)))

    @property
    def is_attribute(self) -> bool:
        return bool(ATTRIBUTE.fullmatch(self.heading)) or (self.column.type == "entity" and not self.is_thing)


def guess_subject(candidates: list[Candidate], loading: Loading, *, keyed: bool) -> Column:
    """The column headed as a name, or as what the file is named for, or else the likeliest that can hold names."""
    headed = {candidate.heading: candidate for candidate in candidates}
    kinds = [fold_identifier(name) for name in (loading.options.type, loading.source)]
    kinds += [kind.removesuffix("s") for kind in kinds]
    named = [headed[name] for name in NAMES if name in headed]
    named += [headed[kind] for kind in kinds if kind in headed and not headed[kind].column.type]
    is_empty = not any(candidate.texts for candidate in candidates)
    fitting = [candidate for candidate in candidates if is_empty or _can_name(candidate, loading.caller.setup)]
    if named:
        subject, rivals = named[0], []
    elif fitting and (is_empty or not candidates[0].is_unfilled_subject):
        subject, *rivals = _likeliest(fitting)
        if earlier := _subject_before(subject, fitting, loading):
            return earlier.column
    else:
        raise Invalid(_("No column plainly holds the subjects. Name it, with --subject."))
    if rivals and subject is not candidates[0] and not is_empty:
        message = _("Either “%(one)s” or “%(other)s” could hold the subjects. Name their column, with --subject.")
        raise Invalid(message % {"one": subject.column.heading, "other": rivals[0].column.heading})
    if not (keyed or subject.is_numbered or subject.heading in ("subject", "entity", *kinds)):
        _check_repeats(subject, fitting, rivals)
    loading.report.other_subjects = [rival.column.heading for rival in rivals]
    return subject.column


def _can_name(candidate: Candidate, setup: Setup) -> bool:
    column, texts = candidate
    predicate = setup.predicate(column.heading)
    if predicate and column.type not in ("", "entity") and not predicate.identifies:
        return False
    return not all(map(is_figure, texts)) or bool(texts and candidate.is_numbered)


def _likeliest(fitting: list[Candidate]) -> list[Candidate]:
    """The guess, and then the columns that only their place puts behind it."""
    first, most = fitting[0], max(candidate.distinct for candidate in fitting)
    telling = [candidate for candidate in fitting if candidate.distinct == most]
    records = [one for one in telling if RECORD.fullmatch(one.heading) and one.holds_codes and not one.column.type]
    if records:
        likely = [first, *records] if first.holds_codes and not (first in records or first.is_attribute) else records
    elif first.is_attribute and not any(candidate.is_thing for candidate in telling):
        likely = fitting
    else:
        likely = [candidate for candidate in fitting if not candidate.is_attribute]
    return [candidate for candidate in likely if candidate.distinct >= likely[0].distinct]


def _subject_before(guess: Candidate, fitting: list[Candidate], loading: Loading) -> Candidate | None:
    """The column of whose names this source has already given the guessed column as a predicate."""
    base_id, predicate = loading.caller.setup.id, guess.column.heading
    addresses = {
        Observation.address_of(base_id, loading.source, value_ref(entity_ref("", name), predicate)): candidate
        for candidate in fitting
        if candidate is not guess
        for name in candidate.texts[:_NAMES_LOOKED_UP]
    }
    found = rows.select(Observation, "address", addresses, only="address", condition="t.retracted_by IS NULL")
    votes = [addresses[observation.address] for observation in found]
    return max(fitting, key=votes.count) if votes else None


def _check_repeats(subject: Candidate, fitting: list[Candidate], rivals: list[Candidate]) -> None:
    """A list of parts may start with their suppliers. Namesakes with an id or an identifier are told row by row."""
    if subject.distinct == len(subject.texts):
        return
    for other in fitting:
        is_id = other.column.type or other.heading == "id"
        is_likelier = other.is_numbered or (other in rivals and not subject.is_thing and not subject.holds_codes)
        if is_likelier and not is_id and other.distinct >= len(subject.texts):
            message = _("“%(repeats)s” repeats, and “%(other)s” does not. Name the subjects, with --subject.")
            raise Invalid(message % {"repeats": subject.column.heading, "other": other.column.heading})
