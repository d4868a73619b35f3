"""Which type names can describe one entity."""

from functools import lru_cache

from graph.text import fold_identifier

PERSON, PLACE = "person", "place"
_FAMILIES = {
    PERSON: "person people human individual employee contact user author colleague 人 人物 人员 个人 员工 联系人",
    "organization": "organization organisation org company corporation business firm institution agency supplier "
    "vendor 组织 机构 公司 企业 供应商",
    PLACE: "place location city town country state region province address 地点 地方 城市 国家 地区",
    "event": "event meeting conference incident 事件 会议 活动",
}
_FAMILY_OF = {name: family for family, names in _FAMILIES.items() for name in names.split()}
_ANY_PLACE = {"place", "location", "地点", "地方"}


@lru_cache(maxsize=1000)
def family_of(type_name: str) -> str:
    return _FAMILY_OF.get(fold_identifier(type_name), "")


@lru_cache(maxsize=10_000)
def compatible(one: str, other: str) -> bool:
    """No type fits any. A supplier can be a company, but the state of Georgia is not the country."""
    names = {fold_identifier(one), fold_identifier(other)}
    if "" in names or len(names) == 1:
        return True
    family = family_of(one)
    return bool(family) and family == family_of(other) and (family != PLACE or bool(names & _ANY_PLACE))
