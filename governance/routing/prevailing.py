"""Which side of a dispute a standing rule lets win. None wins against an owner, a record or a person."""

from typing import NamedTuple

from governance.routing.camp import Camp
from governance.routing.terms import Said
from governance.routing.weighing import Records, weigh


class Win(NamedTuple):
    camp: Camp
    claim: Said
    rule: int


def prevailing(sides: list[Camp], records: Records) -> Win | None:
    if any(camp.has_authority or any(said.contests for said in camp.latest) for camp in sides):
        return None
    trusted = [Win(camp, said, said.trusted_by) for camp in sides if (said := camp.prevailing)]
    if trusted:
        return trusted[0] if len(trusted) == 1 else None
    if not any(said.weighed_by for camp in sides for said in camp.latest):
        return None
    weighing = weigh([camp.latest for camp in sides], records)
    if weighing.best is None or not weighing.sure:
        return None
    winner = sides[weighing.best]
    # What arrived after the rule was suspended bears no stamp, and neither wins nor loses by it.
    newest = max([s for camp in sides if camp is not winner for s in camp.latest] or winner.latest, key=lambda s: s.id)
    covered = any(said.weighed_by or said.id < newest.id for said in winner)
    if newest.weighed_by and (winner.ratified or (covered and not any(said.reopens for said in winner))):
        return Win(winner, weighing.counted[weighing.best][0], newest.weighed_by)
    return None
