"""What people have decided before that bears on a pair."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from governance.identity.names import Shape
from governance.identity.shapes import MAY_STAND_FOR, NamePair, naming_of
from governance.identity.terms import MERGE, UNSURE, Answer, Profile
from graph.text import fold, fold_identifier

# How many unanimous answers make a habit: of one name, and of a pair of types.
NAME_HABIT, TYPE_HABIT = 3, 15
_CITED = 5


@dataclass(frozen=True, slots=True)
class History:
    """People's answers that bear on a pair. Those on other pairs count only where the names differed in its way."""

    same_profiles: tuple[Answer, ...] = ()  # on this very pair
    same_names: tuple[Answer, ...] = ()  # on these two names, whatever the facts
    either_name: tuple[Answer, ...] = ()  # on one of the names and any other
    same_types: tuple[Answer, ...] = ()  # on these two types; empty unless they make a habit
    undone: tuple[Answer, ...] = ()  # undone merges of one of the names
    shape: Shape = Shape.OTHER  # how the names of this pair differ

    @property
    def _has_namesakes(self) -> bool:
        return self.shape in MAY_STAND_FOR and unanimous(self.either_name) is False

    def is_against(self, action: str) -> bool:
        same = action == MERGE
        if same and (self.undone or self._has_namesakes):
            return True
        return any(answer.same != same for answer in chain(self.same_names, self.same_types[:1]))

    def agrees_with(self, action: str) -> bool:
        # What became of one namesake says nothing of the next.
        is_habit = len(self.either_name) >= NAME_HABIT and self.shape not in MAY_STAND_FOR
        name_habit = self.either_name if is_habit else ()
        return (
            action != UNSURE
            and not self.is_against(action)
            and any(
                unanimous(answers) == (action == MERGE)
                for answers in (self.same_names, name_habit, self.same_types[:1])
            )
        )

    def covers(self, names: NamePair) -> bool:
        """Whether people have answered on these very two names."""
        pair = frozenset((fold(names.one), fold(names.other)))
        return any(pair in _distinct_names(answer.left, answer.right) for answer in self.same_names)

    def cited(self) -> tuple[Answer, ...]:
        groups = (self.same_profiles, self.same_names, self.undone, self.either_name, self.same_types)
        return _once(group[-_CITED:] for group in groups)[:_CITED]


def unanimous(answers: Iterable[Answer]) -> bool | None:
    """What they all say, or None if they differ or there are none."""
    said = {answer.same for answer in answers}
    return said.pop() if len(said) == 1 else None


class Precedents:
    """People's answers, indexed so that a pair's history costs the same however many there are on other names."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self._by_profiles: dict[Hashable, list[Answer]] = defaultdict(list)
        self._by_names: dict[frozenset[str], list[Answer]] = defaultdict(list)
        self._by_name: dict[tuple[str, Shape], list[Answer]] = defaultdict(list)
        self._undone: dict[str, list[Answer]] = defaultdict(list)
        by_types: dict[Hashable, list[Answer]] = defaultdict(list)
        for answer in answers:
            left, right = answer.left, answer.right
            shape = naming_of(left, right).closest.shape
            self._by_profiles[_contents(left, right)].append(answer)
            for names in _distinct_names(left, right):
                self._by_names[names].append(answer)
            for name in _names(left, right):
                self._by_name[name, shape].append(answer)
                if answer.undid_merge:
                    self._undone[name].append(answer)
            if answer.teaches:
                by_types[_types(left, right), shape].append(answer)
        self._habits = {
            key: tuple(found)
            for key, found in by_types.items()
            if len(found) >= TYPE_HABIT and unanimous(found) is not None
        }

    def history(self, left: Profile, right: Profile) -> History:
        if not self._by_profiles:
            return History()
        shape, names = naming_of(left, right).closest.shape, _names(left, right)
        return History(
            same_profiles=tuple(self._by_profiles.get(_contents(left, right), ())) if _tell_apart(left, right) else (),
            same_names=_once(self._by_names.get(pair, ()) for pair in _distinct_names(left, right)),
            either_name=_once(self._by_name.get((name, shape), ()) for name in names),
            same_types=self._habits.get((_types(left, right), shape), ()),
            undone=_once(self._undone.get(name, ()) for name in names),
            shape=shape,
        )


def _once(groups: Iterable[Iterable[Answer]]) -> tuple[Answer, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(groups)))


def _names(*profiles: Profile) -> list[str]:
    return sorted({fold(name) for profile in profiles for name in profile.names})


def _distinct_names(left: Profile, right: Profile) -> list[frozenset[str]]:
    """A name that both sides bear identifies neither, so it makes no pair."""
    ones, others = _names(left), _names(right)
    return [frozenset((one, other)) for one in ones if one not in others for other in others if other not in ones]


def _tell_apart(left: Profile, right: Profile) -> bool:
    """Two bare 张伟 look exactly like any other two, so an answer on one such pair says nothing of the next."""
    if _distinct_names(left, right):
        return True
    return all(side.facts or side.keys for side in (left, right)) and _contents(left) != _contents(right)


def _types(left: Profile, right: Profile) -> frozenset[str]:
    return frozenset((fold_identifier(left.type), fold_identifier(right.type)))


def _contents(*profiles: Profile) -> Hashable:
    return frozenset(
        (
            frozenset(profile.names),
            profile.type,
            frozenset((predicate, frozenset(values)) for predicate, values in profile.facts.items()),
            frozenset(profile.keys.items()),
        )
        for profile in profiles
    )
