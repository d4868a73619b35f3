"""Cuts a long text into parts that overlap, so that a short sentence is whole in at least one."""

from governance.language.sentences import sentence_starts

LONGEST_PART, SHORTEST_PART, OVERLAP = 4000, 1000, 300


def next_part(text: str, read_to: int, tries: int = 0) -> tuple[int, int]:
    """Its start and end, at sentences where it can. It halves with each failure, which its length may have caused."""
    first = max(read_to - OVERLAP, 0)
    last = first + max(LONGEST_PART >> tries, SHORTEST_PART)
    breaks = [first + start for start in sentence_starts(text[first:last])[1:]]
    start = next((one for one in breaks if one < read_to), first)
    if last >= len(text):
        return start, len(text)
    return start, max((one for one in breaks if one > max(read_to, last - OVERLAP)), default=last)
