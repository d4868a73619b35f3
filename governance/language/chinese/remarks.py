"""The shapes of Chinese sentences that speak of a neighbouring sentence. The English shapes say what each is for."""

from governance.language.chinese.grammar import AFTERTHOUGHT

_TURN = r"\W*(?:(?:不过|但是?|可是|当然|其实|哦|抱歉|至少)\W?){0,2}"

SHAPES = {
    "AFTERTHOUGHT": rf"\W*(?:{AFTERTHOUGHT})\W*",
    "OTHERWISE": rf"{_TURN}(?:不对[，,]|说错了|更正|或者|或是|也可能|也许是|还是(?=.*[?吗呢]))(?!你|您)",
    "POINTER": rf"{_TURN}(?:[这那](?:只是|是|还|得|要|取决|个?(?:日期|时间|数|价))|具体|前提|[要得]看|取决"
    rf"|以.{{1,12}}为准)",
    "PROVISO": rf"{_TURN}(?:(?:除非|前提是|仅限)[^，,]{{1,24}}|\w{{1,12}}除外\W*)",
    "EVERYTHING": r"以上(?:都|均|只|仅|内容|信息)|这些都|上述",
    "SUPPOSITION": r"\W*(?:我们|咱们)?(?:假设|假定|设想|打个比方)",
    "CONSEQUENCE": r"\W*(?:那么|那就|那样)",
    "EMPTY_WORD": r"不过|可是|其实|当然|抱歉|至少|现在|目前|暂时|刚才|个人|这个|一下|最终|完全|日期|时间"
    r"|数字|消息|确定|确认|核实|肯定"
    r"|清楚|知道|保证|把握|准确|可能|也许|大概|应该|好像|估计|感觉|觉得|印象|记得|猜测|听说|据说|传言|建议|想法|计划|开玩笑|当真|而已|麻烦"
    r"|[我你您也还这那只是的了吧啊哈哦呢吗但不没未有太很敢能会再请帮就得都个准定对错记说写搞看猜瞎变别真假]",
}
