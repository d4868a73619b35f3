"""What a source writes where it has no value."""

import re
from functools import lru_cache

from graph.text import fold

_LONGEST = 40
_PUNCTUATION = re.compile(r"[\W_]+")
_NO_VALUE = re.compile(
    r"|n[ad]|nan|nil|null|none|nothing|undefined|unk|tb[acd]|todo|missing|blank|empty|placeholder|redacted|withheld"
    r"|(?:un|not(?:yet)?)(?:known|available|applicable|assigned|specified|provided|given|stated|disclosed|set|found)"
    r"|no(?:data|value|id|number|info|information)|tobe(?:determined|decided|confirmed|announced|assigned)"
    r"|unbekannt|keineangabe|inconnue?|desconocid[oa]|x{4,}|0{4,}"
    r"|暂?[无無]|暂?[无無](?:数据|信息|资料)|没有|空|空白|未知|不[详詳明]|未[详詳填]|未填写|未提供|不适用|暂缺|保密"
    r"|待(?:定|查|补|补充|确认)"
)
# A count can be 0, a size X and a status "pending", but no identifier is.
_NO_IDENTIFIER = re.compile(
    r"[a-z]{0,3}0{4,}|0+|x+|9{6,}|no|false|pending|appliedfor|exempt|default|dummy|test|temp|other|private|confidential"
)


@lru_cache(maxsize=32_768)
def is_placeholder(value: str, identifies: bool = False) -> bool:
    if len(value) > _LONGEST:
        return not any(map(str.isalnum, value))
    text = fold(value)
    bare = _PUNCTUATION.sub("", text)
    if identifies:
        return text == "-1" or bool(_NO_VALUE.fullmatch(bare) or _NO_IDENTIFIER.fullmatch(bare))
    return bool(_NO_VALUE.fullmatch(bare))
