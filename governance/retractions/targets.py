from django.utils.translation import gettext as _

from governance.inputs import RetractionIn
from governance.models import Retraction
from graph.access import Caller
from graph.api.common import parse_id
from graph.errors import Invalid, NotFound
from graph.models import Import, Role, Token
from graph.visibility import find, find_observation

Kind = Retraction.Kind


def draft_retraction(caller: Caller, wanted: RetractionIn) -> Retraction:
    """An unsaved retraction, to preview or to make."""
    caller.require(Role.EDITOR)
    given = [(kind, name) for kind, name in wanted.model_dump(by_alias=True).items() if name and kind in Kind.values]
    if len(given) != 1:
        raise Invalid(_("Give one of observation, import, source and token."), "source")
    target_id, name = _find(caller, *given[0])
    return Retraction(base_id=caller.setup.id, kind=given[0][0], target_id=target_id, name=name)


def _find(caller: Caller, kind: str, given: str) -> tuple[int, str]:
    if kind == Kind.SOURCE:
        if (source := caller.setup.source(given)) is None:
            raise NotFound(_("There is no source “%s”.") % given, "source")
        return source.id, source.key
    if kind == Kind.OBSERVATION:
        observation = find_observation(caller, parse_id(given))
        return observation.id, observation.source.key
    if kind == Kind.IMPORT:
        imported = find(caller, Import.objects.all(), parse_id(given))
        return imported.id, imported.name
    if (token := Token.objects.filter(base_id=caller.setup.id, id=parse_id(given)).first()) is None:
        raise NotFound(_("There is no such token."))
    return token.id, str(token)
