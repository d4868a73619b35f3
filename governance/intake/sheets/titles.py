"""Tells the rows of a title from the header below them."""

from collections.abc import Callable
from itertools import pairwise, takewhile
from statistics import mode

from django.utils.translation import gettext as _

from governance.intake.sheets.cells import DIGITS, column_texts, filled, is_figure, is_wordy, shape
from governance.intake.sheets.headings import is_usual_heading
from governance.intake.sheets.table import Line
from graph.errors import Invalid
from graph.text import fold_identifier

_WIDE_TITLE_ROWS = 3
# What people write in a column of figures when they have none.
_NO_FIGURE = {"n/a", "na", "nan", "none", "null", "tba", "tbc", "tbd", "unknown", "offen", "k.a.", "无", "待定"}


def below_narrow_title(top: list[Line]) -> Line | None:
    widest = max(len(filled(line.cells)) for line in top)
    if widest < 2:
        raise Invalid(_("The file has one column. It needs two or more, apart by commas, semicolons or tabs."))
    # A title of several cells, such as "Report,Open orders", ends before the table's last column.
    usual = mode(_extent(line) for line in reversed(top))
    start = next(place for place, line in enumerate(top) if _extent(line) >= usual)
    rest = top[start:] if is_wordy(top[start]) and not all(map(is_wordy, top[start:])) else top
    for line, following in pairwise([*rest, top[-1]]):
        texts = filled(line.cells)
        stands_apart = following.number > line.number + 1 and len(texts) < len(filled(following.cells))
        if len(texts) > max(1, widest / 2) and not (stands_apart or texts[0][-1] in ":：" or texts[0][:2] == "# "):
            return line
    return None


def _extent(line: Line) -> int:
    return max((place for place, cell in enumerate(line.cells) if cell != ""), default=0)


def below_wide_title(first: Line, below: list[Line], is_known: Callable[[str], bool], subject: str) -> Line:
    """A title that is as wide as its table looks like a header, so a row below it must show that it is the better one.

    The signs are more familiar headings than other rows have, an empty row above it, and words over figures.
    The heading that the user named as `subject` counts twice.
    """

    def familiar(line: Line) -> int:
        names = [fold_identifier(text) for text in filled(line.cells)]
        return sum(is_known(name) or is_usual_heading(name) for name in names) + (subject in names)

    header = first
    for place, line in enumerate(takewhile(_has_no_figure, below[:-1][:_WIDE_TITLE_ROWS])):
        above, body = [first, *below][place], below[place + 1 :]
        if len(filled(line.cells)) < max(len(filled(row.cells)) for row in body):
            continue
        headings = familiar(line) - max(map(familiar, [header, *body]))
        stands_apart = line.number > above.number + 1 and body[0].number == line.number + 1
        signs = headings + stands_apart + _words_over_figures(line, body)
        if signs > 1 and (headings > 0 or stands_apart):
            header = line
        elif signs > 0 and header is first:
            message = _(
                "The header could be row %(one)s or row %(other)s. "
                "Remove the title above it, or name the subjects' heading, with --subject."
            )
            raise Invalid(message % {"one": first.number, "other": line.number})
    return header


def _has_no_figure(line: Line) -> bool:
    return not any(map(is_figure, filled(line.cells)))


def _words_over_figures(line: Line, body: list[Line]) -> int:
    """Codes of one shape count as figures."""
    words = set()
    for index, cell in enumerate(line.cells):
        word, texts = str(cell).lower(), column_texts(body, index)
        are_codes = len(set(map(shape, texts))) == 1 and DIGITS.search(texts[0])
        is_word = any(map(str.isalpha, word)) and not DIGITS.search(word) and word not in _NO_FIGURE
        if is_word and texts and (are_codes or all(map(is_figure, texts))):
            words.add(word)
    return len(words)
