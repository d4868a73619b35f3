"""Chinese names in Latin letters."""

from functools import lru_cache

LONGEST_SPELLED = 8  # characters; longer names are translated, not spelled

# These characters are read differently as surnames.
_SURNAMES = dict(
    zip("曾单解仇区朴查乐翟覃缪盖沈", "zeng shan xie qiu ou piao zha yue zhai qin miao ge shen".split(), strict=True)  # noqa: SIM905
)
_DOUBLE_SURNAMES = ("欧阳", "司马", "上官", "诸葛", "司徒", "皇甫", "夏侯", "慕容", "东方", "令狐")
_ADMINISTRATIVE = "市省县区"


@lru_cache(maxsize=20_000)
def syllables(letters: str) -> tuple[str, ...]:
    from pypinyin import lazy_pinyin  # Slow to import, and many bases hold no Chinese.

    return tuple(syllable.replace("v", "u") for syllable in lazy_pinyin(letters))


def spellings(letters: str, *, may_be_person: bool) -> set[str]:
    """Run together, and for a person with the surname first or last."""
    if len(letters) > LONGEST_SPELLED:
        return set()
    sounds = syllables(letters)
    spelled = {"".join(sounds)}
    if may_be_person and 2 <= len(letters) <= 4 and len(sounds) == len(letters):
        size = 2 if len(letters) > 2 and letters.startswith(_DOUBLE_SURNAMES) else 1
        surname, given = _SURNAMES.get(letters[:size]) or "".join(sounds[:size]), "".join(sounds[size:])
        spelled |= {surname + given, given + surname}
    if len(letters) > 2 and letters[-1] in _ADMINISTRATIVE:
        spelled.add("".join(sounds[:-1]))
    return spelled
