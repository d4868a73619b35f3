"""Which sources and authors a file may speak for."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from governance.change import changing
from governance.gate.vocabulary import create_sources
from governance.intake.loading import Loading
from graph.access import Caller
from graph.errors import Forbidden
from graph.models import Role


def _is_only_editor(caller: Caller) -> bool:
    """An admin could give themselves a token for any source, so nothing is kept from them."""
    return bool(caller.role) and not caller.has(Role.ADMIN)


def admit(caller: Caller, key: str, author: str) -> None:
    """An editor's file speaks neither for a system nor for another person."""
    source = caller.setup.source(key)
    if not caller.role:
        caller.require_source(source, key)
        caller.require_author(author)
    if not _is_only_editor(caller):
        return
    if source and (source.vouches or source.settles or not source.hand_entered):
        message = _(
            "An editor can upload only for a new source, or a hand-entered one that neither settles nor vouches. "
            "“%s” is not one. Name another source, or ask an admin."
        )
        raise Forbidden(message % source.key, "source")
    if author and caller.setup.identity(author) != caller.actor.name:
        message = _("An editor cannot upload in the name of “%s”. Remove or rename the author column, or ask an admin.")
        raise Forbidden(message % author, "author")


def introduce(loading: Loading, keys: Collection[str]) -> None:
    """A source that is only a file's name, or an editor's word, is hand-entered.

    It then confirms neither a copy of the file nor a mail that its typist may have read.
    """
    caller, named_by_file = loading.caller, not loading.options.source
    loading.report.sources = sorted(keys)
    typed = [key for key in keys if _is_only_editor(caller) or (named_by_file and key == loading.source)]
    if not loading.is_preview and not all(map(caller.setup.source, typed)):
        with changing(caller) as change:
            create_sources(change, typed, hand_entered=True)
