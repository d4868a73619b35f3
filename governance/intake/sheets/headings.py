"""The words that people head their columns with."""

import re

NAMES = ("subject", "entity", "name", "名称", "姓名")
# Headings under which bare digits name a thing.
NUMBERED = re.compile(
    r"(?:(?:^|[ _-])(?:id|no|number|ref|sku|order|po|invoice|ticket|item|bestellung|auftrag|rechnung)|nr|nummer)\.?$"
    r"|#|号|订单$|编码$",
    re.IGNORECASE,
)


def _heading(words: str) -> re.Pattern[str]:
    """Matches a folded heading, such as “orders”, “orderno.” or “供应商名称”."""
    return re.compile(rf"(?:{words})(?:s|id|no|number|nr|nummer|name|#|号|编号|名称)?\.?")


# A table that numbers these is a list of them, whoever else it names.
RECORD = _heading(
    "(?:purchase|sales|work)?order|po|invoice|ticket|shipment|contract|booking"
    "|bestell(?:ung)?|auftrags?|rechnungs?|(?:采购|销售)?订单|发票|合同|工单"
)
# What a table may list.
THING = _heading(
    "company|organi[sz]ation|supplier|vendor|customer|client|account|person|employee|product|item|part|sku|project"
    "|firma|lieferant(?:en)?|kunden?|mitarbeiter|produkt|artikel|projekt|公司|供应商|客户|员工|产品|物料|项目"
)
# What is more often said of a thing.
ATTRIBUTE = _heading(
    "status|state|type|category|priority|description|note|comment|remark|owner|manager|buyer|contact|role|department"
    "|city|country|region|location|address|plant|site|phone|website|currency|unit|industry|colou?r"
    "|date|due|price|amount|cost|quantity|qty"
    "|typ|kategorie|beschreibung|bemerkung|abteilung|stadt|ort|land|werk|adresse|datum|termin|preis|betrag|menge"
    "|状态|类型|类别|描述|备注|负责人|部门|城市|国家|地区|地址|电话|单位|日期|价格|金额|数量"
)


def is_usual_heading(folded: str) -> bool:
    return any(words.fullmatch(folded) for words in (RECORD, THING, ATTRIBUTE))
