"""Gives a verdict to each of the claims that bear on each other."""

from datetime import datetime

from governance.routing.questions import Asked
from governance.routing.sweep import Sweep
from governance.routing.terms import (
    COMMITTED,
    CONFLICT,
    NEVER,
    OUTWEIGHED,
    PENDING,
    REJECTED,
    REJECTED_BEFORE,
    SUPERSEDED,
    Question,
    Ratification,
    Said,
    Stance,
    Verdict,
    oppose,
)
from governance.routing.weighing import Records


class Rivals:
    """`scope` is the value that they are all about, or None for a whole single-valued slot."""

    def __init__(self, claims: list[Said], scope: Stance | None, records: Records, *, until: datetime = NEVER) -> None:
        self.claims, self.scope, self.records = claims, scope, records
        self.evidence = [said for said in claims if not said.doubt or said.accepted_by]
        self.verdicts: dict[int, Verdict] = {}
        self.ratifications: list[Ratification] = []
        self.conflict: Question | None = None
        self.waiting: dict[Stance, Question] = {}
        self.sweep = Sweep(self.evidence, records, until) if self.evidence else None
        if self.sweep:
            self.ratifications = [ratified for ratified in self.sweep.ratifications if ratified.start < ratified.end]
            self._commit()
            self._ask(self.sweep.asked)
            for claim_id, rule in self.sweep.outweighed.items():
                if (verdict := self.verdicts.setdefault(claim_id, Verdict(SUPERSEDED))).status == SUPERSEDED:
                    verdict.cause, verdict.outweighed_by = OUTWEIGHED, rule
        for said in self.claims:
            if said.overruled:
                history = self.verdicts.get(said.id)
                self.verdicts[said.id] = Verdict(REJECTED, ratification=history.ratification if history else None)
            elif said.barred:
                self.verdicts[said.id] = self._repeated(said)
            elif said.id not in self.verdicts:
                doubted = said.doubt and not said.accepted_by
                self.verdicts[said.id] = self._doubted(said) if doubted else Verdict(SUPERSEDED)

    @property
    def questions(self) -> list[Question]:
        return [self.conflict, *self.waiting.values()] if self.conflict else [*self.waiting.values()]

    def _commit(self) -> None:
        for ratified in self.ratifications:
            status = SUPERSEDED if ratified.succeeded else COMMITTED
            for said in ratified.support:
                self.verdicts[said.id] = Verdict(status, ratification=ratified)

    def _ask(self, asked: list[Asked]) -> None:
        # The latest conflict is on the card, with all that touch it. Those about other times follow its answer.
        on_card: dict[Said, None] = {}
        for dispute in reversed([one for one in asked if one.conflict]):
            waiting = [said for said in dispute.waiting if not said.overruled and said.id not in self.verdicts]
            for said in waiting:
                self.verdicts[said.id] = Verdict(CONFLICT, dispute.reason)
            parties = [*dispute.waiting, *(dispute.standing.basis if dispute.standing else ())]
            if waiting and self.conflict is None:
                self.conflict = Question(True, self.scope, dispute.reason, [])
                on_card = dict.fromkeys([*parties, *(dispute.standing.support if dispute.standing else ())])
                if dispute.standing:
                    dispute.standing.contested = True
            elif any(said in on_card for said in parties):
                on_card |= dict.fromkeys(waiting)
        if self.conflict:
            self.conflict.claims = list(on_card)
        for said in on_card:
            self.verdicts.setdefault(said.id, Verdict(SUPERSEDED)).question = self.conflict
        for lone in (one for one in asked if not one.conflict):
            for said in lone.waiting:
                if not said.overruled and said.id not in self.verdicts:
                    self.verdicts[said.id] = Verdict(
                        PENDING, lone.reason, lone.cause, question=self._wait(said, lone.reason)
                    )

    def _wait(self, said: Said, reason: str) -> Question:
        question = self.waiting.setdefault(said.stance, Question(False, said.stance, reason, []))
        question.claims.append(said)
        if said.reopens:
            question.reason = REJECTED_BEFORE
        return question

    def _repeated(self, said: Said) -> Verdict:
        """It repeats a rejected value, which may by now be a fact on other grounds."""
        for fact in self.ratifications:
            holds = fact.stance == said.stance and not said.stance[1] and fact.start <= said.start < fact.end
            if holds and not said.doubt and not any(ground.overruled for ground in fact.basis):
                return Verdict(SUPERSEDED if fact.succeeded else COMMITTED, ratification=fact)
        return Verdict(REJECTED, REJECTED_BEFORE)

    def _doubted(self, said: Said) -> Verdict:
        """It is not evidence, so it changes nothing, but evidence can answer it."""
        meanwhile = [r for r in self.ratifications if r.start < said.end and said.start < r.end]
        answers = [other for r in meanwhile for other in r.basis]
        answers += (other for other in self.evidence if other.origin == said.origin and other.start < said.end)
        if any(oppose(other.stance, said.stance) and other.order[0] > said.order[0] for other in answers):
            return Verdict(SUPERSEDED)
        # An ending stands only until a later value makes it moot.
        standing = [camp.ratified for camp in self.sweep.camps.values()] if self.sweep else []
        if any(
            ratified.stance == said.stance and (not said.stance[1] or ratified in standing) for ratified in meanwhile
        ):
            return Verdict(PENDING, said.doubt, "agrees")
        if self.conflict and any(other.stance == said.stance for other in self.conflict.claims):
            self.conflict.claims.append(said)
            return Verdict(PENDING, said.doubt, question=self.conflict)
        return Verdict(PENDING, said.doubt, question=self._wait(said, said.doubt))
