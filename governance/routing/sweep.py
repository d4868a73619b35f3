"""Walks a slot's evidence through time, and ratifies by the rules as it goes."""

import heapq
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from datetime import datetime
from functools import partial

from governance.routing.camp import Camp
from governance.routing.independence import dependence
from governance.routing.prevailing import prevailing
from governance.routing.questions import Asked, disputes_among, open_questions
from governance.routing.terms import (
    CORROBORATED,
    NEVER,
    OWNER,
    PERSON,
    SETTLED,
    STANDING_RULE,
    UNCORROBORATED,
    Ratification,
    Said,
    Stance,
    oppose,
)
from governance.routing.weighing import Records

# At one moment, older claims expire, then claims arrive, then those of no duration expire.
_EXPIRY, _ARRIVAL, _INSTANT_EXPIRY = range(3)
_WEIGHT = {PERSON: 3, SETTLED: 2, OWNER: 1, "": 0}


class Sweep:
    """For values that exclude each other: all those of a single-valued slot, or one value and its ending."""

    def __init__(self, evidence: list[Said], records: Records, until: datetime) -> None:
        self.camps: dict[Stance, Camp] = {}
        self.ratifications: list[Ratification] = []
        self.asked: list[Asked] = []
        self.last_fact: Ratification | None = None
        self.read_again: set[int] = set()
        self.outweighed: dict[int, int] = {}  # for a claim, the standing rule that set it aside
        self._under_rules = any(said.trust or said.weighing for said in evidence)
        self._latest = min(said.order for said in evidence)
        self.to_come = [(said.start, _ARRIVAL, said.order, said.id, said) for said in evidence]
        heapq.heapify(self.to_come)
        cut = max((said.start for said in evidence if said.before_the_cut), default=NEVER)
        while self.to_come and self.to_come[0][0] <= until:
            step, together = self.to_come[0][:3], []
            while self.to_come and self.to_come[0][:3] == step:
                together.append(heapq.heappop(self.to_come)[4])
            (self._hear if step[1] == _ARRIVAL else self._expire)(together, step[0])
            self.camps = {stance: camp for stance, camp in self.camps.items() if camp.voices or camp.ratified}
            self._corroborate(step[0])
            if self._under_rules:
                self._apply_rules(records, step[0])
            if step[0] <= cut:
                self.read_again.clear()
        self._note_outweighed(said for camp in self.camps.values() for said in camp)
        self.disputes_the_past = any(asked.conflict for asked in self.asked)
        self.asked += open_questions(self.camps)
        for camp in self.camps.values():
            if camp.ratified and (
                waiting := [
                    said for said in camp.shortening if said.origin in camp.footing and said not in camp.ratified.basis
                ]
            ):
                camp.ratified.support = [said for said in camp.ratified.support if said not in waiting]
                self.asked.append(Asked(False, UNCORROBORATED, "", waiting))

    def _opponents(self, stance: Stance) -> list[Camp]:
        return [camp for camp in self.camps.values() if oppose(camp.stance, stance)]

    def _hear(self, claims: list[Said], moment: datetime) -> None:
        claims = [said for said in claims if not self._is_overtaken(said)]
        for said in claims:
            for camp in self.camps.values():
                # A rejected value takes back its origin's earlier word, but not a fact that stands on that word.
                if (
                    said.origin in camp.voices
                    and oppose(camp.stance, said.stance)
                    and not (said.barred and camp.ratified)
                ):
                    camp.drop(lambda _: True, only=said.origin)
        claims = [said for said in claims if not said.barred]
        weights: dict[Stance, int] = {}
        for said in claims:
            self._latest = max(self._latest, said.order)
            if said.stance not in self.camps:
                self.camps[said.stance] = Camp(said.stance, self.read_again)
            self.camps[said.stance].join(said)
            if said.end != NEVER:
                phase = _EXPIRY if said.end > moment else _INSTANT_EXPIRY
                heapq.heappush(self.to_come, (said.end, phase, (said.end,) * 3, said.id, said))
            if rule := said.own_rule:
                weights[said.stance] = max(weights.get(said.stance, 0), _WEIGHT[rule])
        for said in sorted(claims, key=lambda said: -_WEIGHT[said.own_rule]) if weights else ():
            weight = _WEIGHT[said.own_rule]
            if weight and not any(rival >= weight and oppose(s, said.stance) for s, rival in weights.items()):
                self._exert(said, moment)

    def _is_overtaken(self, said: Said) -> bool:
        """Whether a claim that was said later, but starts earlier, has replaced it. If that one ends, it resumes."""
        if said.order >= self._latest and said.start <= said.witness.said_at:
            return False
        for camp in self._opponents(said.stance):
            for voice in camp.voices.values():
                if later := _overtaking(voice, said, ratified=bool(camp.ratified)):
                    resumed = copy(said)
                    resumed.start = max(other.end for other in later)
                    if resumed.start < said.end:
                        heapq.heappush(self.to_come, (resumed.start, _ARRIVAL, said.order, said.id, resumed))
                    return True
        return False

    def _exert(self, said: Said, moment: datetime) -> None:
        """An editor, a system of record or an owner has spoken, and no peer contradicts them in the same breath."""
        rule, camp, opponents = said.own_rule, self.camps[said.stance], self._opponents(said.stance)
        if (rule == SETTLED and any(c.has_record for c in opponents)) or (
            rule == OWNER and any(c.on_record for c in opponents)
        ):
            return
        # A record that only repeats itself does not answer a correction.
        if rule == OWNER or (rule == SETTLED and not (camp.ratified and len(camp.voices[said.origin]) > 1)):
            for opponent in opponents:
                if opponent.ratified:
                    opponent.drop(lambda other: other.order < said.order)
                else:
                    opponent.drop(lambda other: other.witness.said_at < said.witness.said_at)
        if not camp.ratified:
            self._ratify(camp, rule, [said], moment)

    def _corroborate(self, moment: datetime) -> None:
        for camp in list(self.camps.values()):
            if camp.ratified or len(camp.voices) < 2 or self._is_contradicted(camp):
                continue
            if pair := camp.independent_pair():
                self._ratify(camp, CORROBORATED, pair, self._agreed_since(camp, moment))

    def _apply_rules(self, records: Records, moment: datetime) -> None:
        for camp in list(self.camps.values()):
            camp.outweighed_by = 0
            trusted = None if camp.ratified else camp.trusted
            if trusted and trusted.trust and not self._needs_a_person(camp):
                self._ratify(camp, STANDING_RULE, [trusted], self._agreed_since(camp, moment), trusted.trust.rule)
        for sides in disputes_among(self.camps):
            if win := prevailing(sides, records):
                if not win.camp.ratified:
                    self._ratify(
                        win.camp, STANDING_RULE, [win.claim], self._agreed_since(win.camp, moment), win.licence.rule
                    )
                for camp in sides:
                    camp.outweighed_by = camp.outweighed_by if camp is win.camp else win.licence.rule

    def _needs_a_person(self, camp: Camp) -> bool:
        """A trusted origin may follow up its own word, even one that a person accepted, but overturn nobody else's."""
        return self._is_contradicted(camp) or any(
            (other.voices and camp.ends) or (other.has_authority and (other.voices or not other.was_accepted))
            for other in self._opponents(camp.stance)
        )

    def _note_outweighed(self, claims: Iterable[Said]) -> None:
        for said in claims if self._under_rules else ():
            if (camp := self.camps.get(said.stance)) and camp.outweighed_by:
                self.outweighed[said.id] = camp.outweighed_by

    def _is_contradicted(self, camp: Camp) -> bool:
        for other in self.camps.values():
            if other.voices and oppose(other.stance, camp.stance):
                if other.ends == camp.ends:
                    return True
                # "She has left" does not dispute that she was there before, unless it would overturn an authority.
                first = min(said.order for said in camp)
                if any(said.authority or said.order >= first for said in other):
                    return True
        return False

    def _agreed_since(self, camp: Camp, moment: datetime) -> datetime:
        """From its first claim, but not while the fact before it was still being affirmed."""
        starts, last = [said.start for said in camp], self.last_fact
        if last is None or (camp.ends and last.stance[0] != camp.stance[0]):
            return min(starts)
        if last.end != NEVER:
            return max(min(starts), last.end)
        affirmed = max(said.start for said in last.support)
        return min((start for start in starts if start > affirmed), default=moment)

    def _ratify(self, camp: Camp, rule: str, basis: list[Said], start: datetime, standing_rule: int = 0) -> None:
        decided = max(said.order for said in basis)
        self.read_again.update(voice[0].id for voice in camp.voices.values())
        for other in self.camps.values():
            opposed = oppose(other.stance, camp.stance)
            if opposed and other.ratified:
                other.ratified.end, other.ratified.succeeded = max(start, other.ratified.start), True
                other.ratified.successor_was_scheduled = any(said.witness.said_at < start for said in basis)
                other.ratified = None
            # An ending answers the earlier claims of its value, and a new value makes earlier endings moot.
            if other.ends != camp.ends and (opposed or other.ends):
                other.drop(lambda said: said.order < decided)
                other.ratified = None if not other.voices else other.ratified
        camp.ratified = Ratification(camp.stance, rule, basis, list(camp), start, standing_rule=standing_rule)
        camp.footing, camp.shortening = {said.origin for said in basis}, []
        self.ratifications.append(camp.ratified)
        if not camp.ends:
            self.last_fact = camp.ratified

    def _expire(self, claims: list[Said], moment: datetime) -> None:
        # A question about a time that has ended is still a question, unless a person ended it.
        if lapsing := {said.id for said in claims if not said.overruled}:
            self.asked += open_questions(self.camps, about=lapsing)
        self._note_outweighed(claims)
        by_stance: dict[Stance, list[Said]] = defaultdict(list)
        for said in claims:
            by_stance[said.stance].append(said)
        for stance, expired in by_stance.items():
            if camp := self.camps.get(stance):
                self._withdraw(camp, expired, moment)

    def _withdraw(self, camp: Camp, expired: list[Said], moment: datetime) -> None:
        ids = {said.id for said in expired}
        camp.drop(lambda said: said.id in ids)
        # "Until March" also closes what its origin, or anyone whom it outranks, said before without an end.
        closings = [said for said in expired if not said.overruled]
        if camp.ratified:
            # But like any ending, it takes an authority or two independent origins to cut a fact short.
            alone = len(camp.voices) == 1 and not camp.has_authority
            lone = [said for said in closings if not (said.own_rule or (alone and said.trust))]
            camp.shortening += (s for s in lone if any(_closes(s, own) for own in camp.voices.get(s.origin, ())))
            closings = [said for said in closings if said not in lone]
            if any(not dependence(one, other) for one in camp.shortening[-1:] for other in camp.shortening[:-1]):
                closings, camp.shortening = closings + camp.shortening, []
        for closing in closings:
            camp.drop(partial(_closes, closing), only=None if closing.own_rule else closing.origin)
        if not camp.ratified or not any(said.own_rule or said.origin in camp.footing for said in expired + closings):
            return
        if rest := [said for said in camp if said.own_rule or said.trust] or camp.independent_pair():
            camp.footing = {said.origin for said in rest}
        else:
            camp.ratified.end, camp.ratified = moment, None
            camp.drop(lambda _: True)


def _overtaking(voice: list[Said], said: Said, *, ratified: bool) -> list[Said]:
    """The claims of an opposing voice that count after this one, and have the standing to replace it."""
    first = voice[0]
    if first.origin == said.origin:
        later = [other for other in voice if other.order > said.order]
    elif ratified and said.authority != SETTLED:
        news = voice[:1] if first.authority == SETTLED else voice
        later = [other for other in news if other.authority and other.order[0] > said.order[0]]
        if not first.authority:
            return later
    else:
        return []
    # A scheduled change outlasts news of the present, but a dated correction or an ending calls it off.
    corrects = first.witness.said_at > said.witness.said_at and (
        first.stance[1] or first.start != first.witness.said_at
    )
    return later or ([first] if corrects else [])


def _closes(closing: Said, said: Said) -> bool:
    outranks = said.origin == closing.origin or (closing.own_rule and said.authority != SETTLED)
    return bool(outranks) and said.witness.said_at < closing.witness.said_at
