"""A Chinese name in English spells its brand in pinyin and translates the rest: 青松物流, Qingsong Logistics."""

import re

from governance.identity.names.chinese import LEADING_REGIONS
from governance.identity.names.parsing import Name
from governance.identity.names.pinyin import syllables
from governance.identity.names.vocabulary import REGIONS, words
from graph.entity_types import PERSON, PLACE

_CHARACTERS = (2, 3, 4)
_LETTERS = range(5, 21)  # a shorter spelling fits too many characters
_COULD_BE_PINYIN = re.compile(r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?[aeiou]{1,3}(?:ng|n)?|er){2,4}")
_REGIONS = REGIONS | words(
    "zhongguo tianjin chongqing guangzhou hangzhou nanjing suzhou chengdu wuhan xian guangdong zhejiang jiangsu "
    "shandong sichuan"
)


def brands(name: Name, family: str) -> list[str]:
    """What its first distinctive word could be, in pinyin. The city that a name starts with is not distinctive."""
    if family in (PERSON, PLACE) or name.numbers:
        return []
    if name.is_chinese:
        start = LEADING_REGIONS.sub("", name.letters)[: max(_CHARACTERS)]
        sounds = syllables(start)
        spelled = ["".join(sounds[:size]) for size in _CHARACTERS if size <= len(sounds) == len(start)]
    else:
        spelled = [word for word in name.words[:3] if word not in _REGIONS][:1]
    return [word for word in spelled if len(word) in _LETTERS and _COULD_BE_PINYIN.fullmatch(word)]


def share_a_brand(one: Name, other: Name, family: str) -> bool:
    return one.is_chinese != other.is_chinese and not set(brands(one, family)).isdisjoint(brands(other, family))
