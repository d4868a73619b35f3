"""Guesses which column holds the subjects."""

import re

from django.utils.translation import gettext as _

from governance.intake.loading import Column, Loading
from governance.intake.sheets.header import NAMES, is_figure
from graph.errors import Invalid
from graph.setup import Setup
from graph.text import fold_identifier

# Headings under which bare digits name a thing.
_NUMBERED = re.compile(
    r"(?:(?:^|[ _-])(?:id|no|number|ref|sku|order|po|invoice|ticket|item|bestellung|auftrag|rechnung)|nr|nummer)\.?$"
    r"|#|号|订单$|编码$",
    re.IGNORECASE,
)


def guess_subject(values: list[tuple[Column, list[str]]], loading: Loading, *, keyed: bool) -> Column:
    """The column headed as a name, or as what the file is named for, or else the first that can hold names."""
    headed = {fold_identifier(column.heading): (column, texts) for column, texts in values}
    kinds = [fold_identifier(name) for name in (loading.options.type, loading.source)]
    kinds += [kind.removesuffix("s") for kind in kinds]
    is_empty = not any(texts for _column, texts in values)
    fitting = [pair for pair in values if is_empty or _can_name(*pair, loading.caller.setup)]
    named = [
        headed[name] for name in (*NAMES, *kinds) if name in headed and (name in NAMES or not headed[name][0].type)
    ]
    if not (named or fitting):
        raise Invalid(_("No column plainly holds the subjects. Name it, with --subject."))
    subject, names = (named or fitting)[0]
    is_sure = keyed or fold_identifier(subject.heading) in ("subject", "entity", *kinds)
    if not (is_sure or _NUMBERED.search(subject.heading)) and len(set(names)) < len(names):
        # A list of orders may start with their suppliers. Namesakes with an id or an identifier are told row by row.
        for column, texts in fitting:
            is_id = column.type or fold_identifier(column.heading) == "id"
            if not is_id and _NUMBERED.search(column.heading) and len(set(texts)) >= len(names):
                message = _("“%(repeats)s” repeats, and “%(other)s” does not. Name the subjects, with --subject.")
                raise Invalid(message % {"repeats": subject.heading, "other": column.heading})
    return subject


def _can_name(column: Column, texts: list[str], setup: Setup) -> bool:
    predicate = setup.predicate(column.heading)
    if predicate and column.type not in ("", "entity") and not predicate.identifies:
        return False
    return not all(map(is_figure, texts)) or bool(texts and _NUMBERED.search(column.heading))
