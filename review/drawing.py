"""Places an entity between its neighbours, in two columns, so that the drawing reads at a phone's width."""

from dataclasses import dataclass
from itertools import accumulate
from unicodedata import east_asian_width

from review.neighbours import Neighbour, Neighbours

WIDTH, BOX_WIDTH, BOX_HEIGHT, ROW_HEIGHT, GAP = 340, 146, 44, 54, 18
_MIDDLE, _BEND = WIDTH // 2, 10
# How many Latin letters fit in a neighbour's box, and in the entity's own.
_NAME_LETTERS, _PREDICATE_LETTERS, _OWN_LETTERS = 20, 22, 28


@dataclass(slots=True)
class Box:
    neighbour: Neighbour
    incoming: bool
    x: int
    y: int
    name: str
    predicates: str
    # An SVG path, from the subject to the value.
    arrow: str


@dataclass(slots=True)
class Drawing:
    name: str
    y: int
    boxes: list[Box]
    height: int
    has_more: bool
    width: int = WIDTH
    box_width: int = BOX_WIDTH
    box_height: int = BOX_HEIGHT


def draw(name: str, neighbours: Neighbours) -> Drawing | None:
    """Those that name the entity stand above it, and those that it names below."""
    if not (neighbours.naming or neighbours.named):
        return None
    own_y = _height_of(neighbours.naming)
    boxes = [
        *(_box(one, place, own_y, incoming=True) for place, one in enumerate(neighbours.naming)),
        *(_box(one, place, own_y, incoming=False) for place, one in enumerate(neighbours.named)),
    ]
    height = own_y + BOX_HEIGHT + _height_of(neighbours.named)
    return Drawing(_clipped(name, _OWN_LETTERS), own_y, boxes, height, neighbours.has_more)


def _height_of(neighbours: list[Neighbour]) -> int:
    return (len(neighbours) + 1) // 2 * ROW_HEIGHT + GAP if neighbours else 0


def _box(neighbour: Neighbour, place: int, own_y: int, *, incoming: bool) -> Box:
    row, on_right = divmod(place, 2)
    distance = GAP + (row + 1) * ROW_HEIGHT
    x, y = (WIDTH - BOX_WIDTH) * on_right, own_y - distance if incoming else own_y + distance
    edge, level = x if on_right else BOX_WIDTH, y + BOX_HEIGHT // 2
    turn = _MIDDLE + (_BEND if on_right else -_BEND)
    if incoming:
        arrow = f"M{edge} {level}H{turn}Q{_MIDDLE} {level} {_MIDDLE} {level + _BEND}V{own_y}"
    else:
        arrow = f"M{_MIDDLE} {own_y + BOX_HEIGHT}V{level - _BEND}Q{_MIDDLE} {level} {turn} {level}H{edge}"
    name = _clipped(neighbour.entity.name, _NAME_LETTERS)
    return Box(neighbour, incoming, x, y, name, _clipped(", ".join(neighbour.predicates), _PREDICATE_LETTERS), arrow)


def _clipped(text: str, letters: int) -> str:
    """SVG text neither wraps nor ends in an ellipsis by itself. A Chinese character is two letters wide."""
    widths = list(accumulate(2 if east_asian_width(letter) in "WF" else 1 for letter in text))
    if not widths or widths[-1] <= letters:
        return text
    return text[: sum(width < letters for width in widths)].rstrip() + "…"
