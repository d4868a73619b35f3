"""What the rules left open at one moment of the sweep."""

from dataclasses import dataclass

from governance.routing.camp import Camp
from governance.routing.terms import (
    CONTRADICTION,
    CORRECTS_RECORD,
    NOT_INDEPENDENT,
    REJECTED_BEFORE,
    UNCORROBORATED,
    Ratification,
    Said,
    Stance,
)


@dataclass(slots=True)
class Asked:
    conflict: bool
    reason: str
    cause: str
    waiting: list[Said]
    standing: Ratification | None = None


def disputes_among(camps: dict[Stance, Camp]) -> list[list[Camp]]:
    values = [camp for camp in camps.values() if not camp.ends]
    disputes = [
        [held, ending]
        for ending in camps.values()
        if ending.ends
        and (held := camps.get((ending.stance[0], False)))
        and (_is_held_back(held) or _is_held_back(ending))
    ]
    return [*disputes, values] if len(values) > 1 else disputes


def open_questions(camps: dict[Stance, Camp], *, about: set[int] | None = None) -> list[Asked]:
    """With `about`, only the questions that those claims are part of."""
    if all(camp.ratified for camp in camps.values()):
        return []
    camps = {stance: camp for stance, camp in camps.items() if not camp.outweighed_by}
    disputes = disputes_among(camps)
    asked = [_conflict(sides) for sides in disputes if about is None or any(_lapses(camp, about) for camp in sides)]
    disputed = {camp.stance for sides in disputes for camp in sides}
    another_value_stands = any(camp.ratified and not camp.ends for camp in camps.values())
    for camp in camps.values():
        moot = camp.ends and another_value_stands and (camp.stance[0], False) not in camps
        if not (camp.ratified or moot or camp.stance in disputed):
            waiting = [said for said in camp if about is None or said.id in about]
            if waiting:
                asked.append(Asked(False, *_why_waiting(camp), waiting))
    return asked


def _lapses(camp: Camp, about: set[int]) -> bool:
    """A dispute with a fact goes on while anything still backs the fact."""
    return bool(camp.voices) and (all if camp.ratified else any)(said.id in about for said in camp)


def _is_held_back(camp: Camp) -> bool:
    """Whether it would have been ratified, had nobody said the opposite."""
    return not camp.ratified and bool(any(said.authority for said in camp) or camp.trusted or camp.independent_pair())


def _conflict(sides: list[Camp]) -> Asked:
    standing = next((camp for camp in sides if camp.ratified), None)
    reason = CORRECTS_RECORD if standing and standing.on_record else CONTRADICTION
    waiting = [said for camp in sides if camp is not standing for said in camp]
    return Asked(True, reason, "", waiting, standing.ratified if standing else None)


def _why_waiting(camp: Camp) -> tuple[str, str]:
    if len({id(said.witness) for said in camp}) == 1:
        return UNCORROBORATED, ""
    if any(said.reopens for said in camp):
        return REJECTED_BEFORE, ""
    if camp.independent_pair():
        return UNCORROBORATED, ""
    return NOT_INDEPENDENT, camp.tie or "same_source"
