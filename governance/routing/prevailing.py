"""Which side of a dispute a standing rule lets win. None wins against an owner, a record or a person."""

from typing import NamedTuple

from governance.routing.camp import Camp
from governance.routing.terms import Licence, Said
from governance.routing.weighing import Records, weigh


class Win(NamedTuple):
    camp: Camp
    claim: Said
    licence: Licence


def prevailing(sides: list[Camp], records: Records) -> Win | None:
    if any(camp.has_authority or any(said.contests for said in camp.latest) for camp in sides):
        return None
    trusted = [Win(camp, said, said.trust) for camp in sides if (said := camp.prevailing) and said.trust]
    win = (trusted[0] if len(trusted) == 1 else None) if trusted else _by_weight(sides, records)
    if win is None or win.licence.suspended_at is None:
        return win
    # What arrived after the rule was suspended neither wins nor loses by it.
    losers = (said.id for camp in sides if camp is not win.camp for said in camp.latest)
    return win if max([min(said.id for said in win.camp), *losers]) < win.licence.suspended_at else None


def _by_weight(sides: list[Camp], records: Records) -> Win | None:
    licence = next((said.weighing for camp in sides for said in camp.latest if said.weighing), None)
    if licence is None:
        return None
    weighing = weigh([camp.latest for camp in sides], records)
    if weighing.best is None or not weighing.sure:
        return None
    winner = sides[weighing.best]
    was_rejected = not winner.ratified and any(said.reopens for said in winner)
    return None if was_rejected else Win(winner, weighing.counted[weighing.best][0], licence)
