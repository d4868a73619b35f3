"""What the forms of all rows share: the reason, how much of the ledger the editor had seen, and undo."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from governance import undoing
from governance.attention.deciding import BULK_AT_MOST
from governance.attention.overtaking import Matter, same_matter, unless_overtaken
from governance.inputs import ReasonIn, validated
from governance.undoing import find_entry
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Clash, Invalid, Refusal, TooLarge


def reason(request: HttpRequest) -> str:
    return validated(ReasonIn, {"why": request.POST.get("why", "")}).why


def ids_in(given: QueryDict, name: str) -> list[int]:
    if len(ids := given.getlist(name)) > BULK_AT_MOST:
        raise TooLarge(_("At most %s cards are handled at once.") % BULK_AT_MOST, name)
    return [parse_id(one) for one in ids]


def as_seen(request: HttpRequest, caller: Caller, matter: Matter) -> AbstractContextManager[None]:
    """A form that does not say how much its editor saw counts as having seen nothing."""
    return unless_overtaken(caller, parse_id(request.POST.get("seen") or "0"), matter)


def undo_as_seen(request: HttpRequest, caller: Caller) -> int:
    """The button names its entry, so that it never undoes one that has taken that entry's place."""
    entry = find_entry(caller, parse_id(request.POST.get("undo", "")))
    with as_seen(request, caller, same_matter(entry.details)):
        return undoing.undo(caller, entry.id, why=reason(request))


def undo_or(request: HttpRequest, caller: Caller, action: Callable[[], None]) -> Refusal | None:
    """Undoes if that was the button, and else does the row's own action. Gives a refusal that the row should show."""
    try:
        if "undo" in request.POST:
            undo_as_seen(request, caller)
        else:
            action()
    except (Clash, Invalid) as refusal:
        return refusal
    return None
