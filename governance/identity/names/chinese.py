"""Names in Chinese, which has neither spaces nor capitals to go by."""

import re

from rapidfuzz.distance import LCSseq

from governance.identity.names.differences import Difference
from governance.identity.names.numbering import rival_numbers
from governance.identity.names.parsing import Name
from governance.identity.names.pinyin import syllables
from governance.identity.names.vocabulary import TIERS
from graph.entity_types import PERSON, PLACE


def _any_of(text: str) -> str:
    return f"(?:{'|'.join(text.split())})"


_REGION = _any_of(
    "中国 香港 澳门 台湾 北京 上海 天津 重庆 广州 深圳 杭州 南京 苏州 成都 武汉 西安 广东 浙江 江苏 山东 四川 "
    "华东 华南 华北 华中 西南 西北 东北 亚太 亚洲 欧洲 北美 美国 日本 德国 英国 印度 新加坡 海外"
)
_DIVISION = _any_of(
    "分公司 子公司 分行 支行 分部 分校 分院 分店 分会 校区 事业部 事业群 办事处 研究院 研究所 实验室 学院 基金会 附属 "
    "工厂 总部 云 音乐 视频 影业 游戏 文学 体育 新闻 地图 金融 金服 数科 支付 证券 保险 资本 投资 物流 快递 外卖 "
    "健康 医疗 教育 汽车 能源 地产 置业 物业 终端 手机 电脑 半导体 商城 超市 出行 旅行 邮箱 会议 文档 读书 会员 "
    "银行 信托 基金 期货 租赁 信贷 资管 资产 财富 创投 钱包 医院 学校 博物馆 图书馆 出版 传媒 娱乐 电视 广播 广告 "
    "电力 光伏 化工 材料 航天 船舶 海运 航运 货运 铁路 机器人 电子 硬件 零售 食品 饮料 生鲜 钢铁 水务 石油 燃气 矿业 "
    "咨询 服务 乐园 度假 中心 大厦 机场 车站 工会 委员会 分厂 分所 分局 营业厅 门店 "
    ".版$ .系$ .部$"
)
_QUALIFIER = re.compile(f"{_REGION}|{_DIVISION}")
LEADING_REGIONS = re.compile(f"^(?:{_REGION}[省市]?)+")
_PARENT = re.compile(_any_of("集团 控股 国际"))
_CORPORATE_WORD = _any_of("集团 控股 股份 科技 技术 实业 国际 网络 信息 企业 总")
_CORPORATE = re.compile(_CORPORATE_WORD + "+")
_HONORIFIC = _any_of("先生 女士 教授 博士")
_TITLE = _any_of(f"{_HONORIFIC} 老师 医生 律师 院士 总裁 董事长 总经理 经理 主任 主席 总统 总理 创始人 ceo 总")
_ENDS_IN_TITLE, _IS_TITLE = re.compile(f"{_TITLE}$"), re.compile(_TITLE)
_KIND = re.compile(_any_of("大模型 模型 应用 软件 系统 操作系统 平台 芯片 火箭 飞船 客机 电影 小说 app"))
_TOPIC = re.compile(
    _any_of(
        "的 诉讼 起诉 调查 处罚 制裁 收购 并购 上市 融资 裁员 召回 事件 事故 风波 丑闻 争议 案$ 计划 财报 股价 股票 "
        "市值 营收 销量 员工 高管 股东 董事 用户 客户 供应商 供应链 粉丝 团队 发言人 "
        "发布会 开幕式 闭幕式 演讲 声明 合作 政府"
    )
)
_LEADS_UP = re.compile(_any_of("针对 关于 对于 起诉 收购 调查 制裁 投资 采访 前往") + "$")
_JOINT = re.compile("以及|[、,;/和与及]")
_ADMINISTRATIVE = ("市", "省", "县", "区", "自治区", "特别行政区")
_DROPPED_ENDING = re.compile(f"(?:{_CORPORATE_WORD}{{1,3}}|{'|'.join(_ADMINISTRATIVE)})$")


def without_ending(letters: str) -> str:
    """北京市 goes by 北京, and 阿里巴巴集团 by 阿里巴巴."""
    ending = _DROPPED_ENDING.search(letters, 2)
    return letters[: ending.start()] if ending else letters


def abbreviates(short: str, long: str) -> bool:
    return 2 <= len(short) < len(long) and LCSseq.similarity(short, long) == len(short)


def between_chinese(one: Name, other: Name, family: str) -> Difference:
    short, long = (one, other) if len(one.letters) <= len(other.letters) else (other, one)
    before, found, after = long.letters.partition(short.letters)
    if found:
        return Difference.LIST if _lists(long, short) else _contained(before, short, after, long, family)
    if rival_numbers(one, other):
        return Difference.RIVAL_NUMBERS
    if sorted(one.terms) == sorted(other.terms):
        return Difference.SPELLING if one.stem == other.stem else Difference.OVERLAP
    if abbreviates(short.letters, long.letters):
        # Two full names can nest too: 北京大学 and 北京师范大学.
        return Difference.SHORT_FORM if family != PERSON else Difference.OVERLAP
    shared = LCSseq.similarity(short.letters, long.letters)
    if len(short.letters) == len(long.letters) and syllables(short.letters) == syllables(long.letters):
        return Difference.TYPO  # or traditional against simplified characters
    if not shared:
        return Difference.EVERYTHING
    if set(short.letters) <= set(long.letters) or (family == PERSON and _ENDS_IN_TITLE.search(short.letters)):
        return Difference.OVERLAP
    is_slip = len(short.letters) > 4 and len(long.letters) - shared == 1
    return Difference.TYPO if is_slip else Difference.RIVAL_WORDS


def _lists(long: Name, short: Name) -> bool:
    text = "".join(gap.strip() + word for gap, word in zip(long.gaps, long.words, strict=True))
    members = _JOINT.split(text)
    if len(members) < 2 or min(map(len, members)) < 2 or "的" in text:
        return False
    # 和 also stands inside one body's name: 工业和信息化部.
    is_one_body = "、" not in text and text.endswith(("部", "委员会", "局", "组织", "协会"))
    return not is_one_body and any(member.removesuffix("等") == short.letters for member in members)


def _contained(before: str, short: Name, after: str, long: Name, family: str) -> Difference:
    if len(short.letters) < 2:
        return Difference.SHORT_FORM
    if family in ("", PERSON) and len(short.letters) <= 3 and re.fullmatch(_HONORIFIC, after):
        return Difference.SHORT_FORM
    if family == PERSON and (_IS_TITLE.fullmatch(after) or (not after and _ENDS_IN_TITLE.search(before))):
        return Difference.DESCRIPTION
    if _TOPIC.search(after) or _LEADS_UP.search(before):
        return Difference.PHRASE
    if _ENDS_IN_TITLE.search(after) and family not in ("", PERSON):
        return Difference.PHRASE
    if family == PERSON:
        return Difference.SHORT_FORM
    if not before and after in _ADMINISTRATIVE:
        return Difference.DESCRIPTION if family == PLACE else Difference.OVERLAP
    if not before and not family and _KIND.fullmatch(after):
        return Difference.DESCRIPTION
    if _CORPORATE.fullmatch(after):
        return Difference.GROUP_OR_BRANCH if _PARENT.search(after) else Difference.CORPORATE_WORD
    is_tier = after in TIERS or (len(after) == 1 and after.isascii())
    is_aside = not long.legal_form and any("(" in gap for gap in long.gaps)
    if is_aside and not before and not is_tier and after.isascii() and after.isalpha() and len(after) > 3:
        return Difference.DESCRIPTION  # its English name
    if is_tier or (not before and not is_aside and _QUALIFIER.search(after)):
        return Difference.QUALIFIER
    if is_aside and after and family != PLACE and _QUALIFIER.search(after):
        return Difference.GROUP_OR_BRANCH
    return Difference.SHORT_FORM
