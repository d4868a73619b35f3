"""One spelling for each character, so that patterns stay simple and offsets stay true."""

import unicodedata

HAN = "\u3400-\u9fff"

# Only the characters that the cues, numbers and dates are written with.
_TRADITIONAL = (
    "億亿 兩两 點点 負负 貳贰 參参 陸陆 號号 週周 禮礼 後后 個个 這这 為为 爲为 麼么 麽么 嗎吗 誰谁 幾几 "
    "裡里 裏里 萬万 會会 還还 沒没 無无 別别 並并 對对 錯错 說说 講讲 聽听 聞闻 據据 傳传 稱称 許许 計计 "
    "預预 應应 該该 覺觉 認认 確确 準准 測测 約约 記记 設设 話话 則则 將将 議议 擬拟 慮虑 請请 問问 們们 "
    "過过 來来 時时 間间 從从 變变 遲迟 調调 暫暂 實实 證证 訴诉 報报 饋馈 復复 覆复 發发 轉转 郵邮 寫写 "
    "視视 決决 於于 條条 況况 樣样 難难 懷怀 機机 現现 當当 讓让 給给 換换 繼继 續续 斷断 鏽锈 銹锈 錫锡 "
    "線线 紡纺 動动 產产 礙碍 誤误 異异 題题 謠谣 屬属 絕绝 駁驳 銷销 終终 棄弃 離离 職职 願愿 爭争 劃划 "
    "畫画 備备 妳你 囉啰 嘍喽 唄呗 麵面 塊块 臺台 噸吨 張张 隻只 貨货 價价 額额 幣币 圓圆 歲岁 倉仓 門门 "
    "樓楼 單单 數数 級级 經经 驗验 審审 簽签 順顺 諾诺 錄录 顯显 見见 獲获 風风 險险 強强 儘尽 盡尽 夠够 "
    "關关 係系 與与 論论 討讨 談谈 傾倾 薦荐 試试 憑凭 須须 僅仅 區区 類类 識识 聲声 響响 虧亏 損损 減减 "
    "漲涨 節节 長长 邊边 廠厂 戶户 辦办 務务 嚮向 脫脱 乾干 幹干 託托 煩烦 譜谱 懸悬 敗败 極极 絡络 網网 "
    "訊讯 義义 擔担 憂忧 謂谓 權权 內内 選选 項项 縮缩 擴扩 遷迁 達达 滿满 剛刚 壓压 東东 處处 親亲 頭头 "
    "開开 費费 稅税 運运 團团 遠远 勞劳 軟软 啟启 廢废 虛虚 詢询 質质 評评 觀观 慣惯 啓启 蓋盖 壞坏 "
)
_QUOTES = dict.fromkeys("‘’‚‛′`´", "'") | dict.fromkeys("“”„‟«»「」『』", '"')
_DASHES = dict.fromkeys("‐‑‒−", "-")
# NFKC would turn these into characters that mean something else next to a digit.
_KEPT = {character: character for character in "，²³¹"}


class _Plain(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = unicodedata.normalize("NFKC", character).lower()
        if len(plain) != 1:
            plain = character
        if code <= 0xFFFF:
            self[code] = plain
        return plain


_PLAIN = _Plain(str.maketrans(_QUOTES | _DASHES | _KEPT | {pair[0]: pair[1] for pair in _TRADITIONAL.split()}))


def flatten(text: str) -> str:
    """Lower case, half width, straight quotes and Simplified cues, with every character in its place."""
    return text.lower().replace("`", "'") if text.isascii() else text.translate(_PLAIN)
