from collections.abc import Callable, Iterator

from governance.routing.independence import tie_between
from governance.routing.terms import OWNER, PERSON, SETTLED, Origin, Ratification, Said, Stance

_SOURCES_COMPARED, _AUTHORS_COMPARED = 40, 8


class Camp:
    """The origins whose latest word is one stance. A voice is all that one of them has said for it."""

    __slots__ = (
        "_read_again",
        "_tied",
        "_untested",
        "footing",
        "outweighed_by",
        "ratified",
        "shortening",
        "stance",
        "tie",
        "voices",
    )

    def __init__(self, stance: Stance, read_again: set[int]) -> None:
        self.stance, self._read_again = stance, read_again
        self.voices: dict[Origin, list[Said]] = {}
        self.ratified: Ratification | None = None
        self.footing: set[Origin] = set()  # the origins without which it would not be ratified
        self.shortening: list[Said] = []  # third parties who say that its fact has an end
        self.outweighed_by = 0  # the standing rule by which another camp wins, for now
        self.tie = ""  # why its voices are not independent
        self._tied: dict[int, list[Origin]] = {}  # by source; no two of them are independent
        self._untested: list[Origin] = []

    def __iter__(self) -> Iterator[Said]:
        for voice in self.voices.values():
            yield from voice

    @property
    def ends(self) -> bool:
        return self.stance[1]

    @property
    def has_record(self) -> bool:
        return any(voice[-1].authority == SETTLED for voice in self.voices.values())

    @property
    def on_record(self) -> bool:
        return bool(self.ratified and self.ratified.rule == SETTLED) or self.has_record

    @property
    def has_authority(self) -> bool:
        return bool(self.ratified and self.ratified.rule in (OWNER, SETTLED, PERSON)) or any(s.own_rule for s in self)

    @property
    def was_accepted(self) -> bool:
        return bool(self.ratified and self.ratified.rule == PERSON)

    @property
    def latest(self) -> list[Said]:
        return [voice[-1] for voice in self.voices.values()]

    @property
    def trusted(self) -> Said | None:
        """No rule commits a value that a person has rejected."""
        return next((said for said in self if said.trust and not said.reopens), None)

    @property
    def prevailing(self) -> Said | None:
        return next((said for said in self if said.trust and said.trust.prevails and not said.reopens), None)

    def join(self, said: Said) -> None:
        if said.origin in self.voices:
            self.voices[said.origin].append(said)
        else:
            self.voices[said.origin] = [said]
            self._untested.append(said.origin)
        if self.ratified:
            self.ratified.support.append(said)

    def drop(self, goes: Callable[[Said], bool], *, only: Origin | None = None) -> list[Said]:
        dropped: list[Said] = []
        for origin in [only] if only else list(self.voices):
            kept: list[Said] = []
            for said in (voice := self.voices.get(origin, [])):
                (dropped if goes(said) else kept).append(said)
            if kept:
                if len(kept) < len(voice):
                    self._read_again.add(voice[0].id)
                self.voices[origin] = kept
            else:
                self.voices.pop(origin, None)
        if dropped:
            self._tied, self._untested, self.tie = {}, list(self.voices), ""
        return dropped

    def independent_pair(self) -> list[Said]:
        """The first claims of two independent origins. Voices only grow, so a tie once found is not sought again."""
        for tested, origin in enumerate(self._untested):
            voice = self.voices[origin]
            if voice[0].reopens:
                continue
            for source, others in self._tied.items():
                if source == origin[0]:
                    self.tie = self.tie or "same_source"
                    continue
                for other in others:
                    self._read_again.update((self.voices[other][0].id, voice[0].id))
                    if not (tie := tie_between(self.voices[other], voice)):
                        del self._untested[:tested]
                        return [self.voices[other][0], voice[0]]
                    self.tie = tie
            # Among so many that are all tied, one more is no likelier to be independent of the next.
            if len(self._tied) < _SOURCES_COMPARED and len(self._tied.setdefault(origin[0], [])) < _AUTHORS_COMPARED:
                self._tied[origin[0]].append(origin)
        self._untested = []
        return []
