"""The ways in which two names can differ."""

from enum import Enum, StrEnum


class Shape(StrEnum):
    IDENTICAL = "identical"  # but for case, width and spacing
    SAME_FORM = "same_form"  # Acme / Acme Corp
    NUMBER = "number"  # Atlas / Atlas 2
    QUALIFIED = "qualified"  # Acme / Acme Cloud Services; Acme Inc. / Acme GmbH
    PHRASE = "phrase"  # Acme / lawsuit against Acme
    LIST = "list"  # Acme / Acme, Tallow and Quenby
    PARTIAL = "partial"  # Okafor / Iris Okafor; 北大 / 北京大学
    TRANSLITERATION = "transliteration"  # 张伟 / Wei Zhang
    INCOMPARABLE = "incomparable"  # 苹果 / Apple
    UNLIKE = "unlike"
    OTHER = "other"


class Difference(Enum):
    """Finer than a shape, for pairs that have nothing but their names. `wording` follows the two names."""

    NONE = Shape.IDENTICAL, "are identical"
    FORM = Shape.SAME_FORM, "differ only by a legal form, a bracketed acronym or punctuation"
    NUMBER = Shape.NUMBER, "differ by a number, version or code"
    LEGAL_ENTITY = Shape.QUALIFIED, "have different legal forms"
    QUALIFIER = Shape.QUALIFIED, "differ by a tier, division, product or region"
    GENERATION = Shape.QUALIFIED, "belong to different generations"
    PHRASE = Shape.PHRASE, "are a name and a phrase that contains it"
    LIST = Shape.LIST, "are a list and one of its members"
    SHORT_FORM = Shape.PARTIAL, "could be a full name and its short form"
    PINYIN = Shape.TRANSLITERATION, "could be a Chinese name and its pinyin"
    SCRIPT = Shape.INCOMPARABLE, "are in scripts that cannot be compared"
    EVERYTHING = Shape.UNLIKE, "have nothing in common"
    SPELLING = Shape.OTHER, "are the same words, written or ordered differently"
    DESCRIPTION = Shape.OTHER, "differ only by a title or a description"
    MAKER = Shape.OTHER, "differ only by the maker's name"
    CORPORATE_WORD = Shape.OTHER, "differ by a word that a company's short name often leaves out"
    GROUP_OR_BRANCH = Shape.OTHER, "could be a company and its parent or branch"
    TYPO = Shape.OTHER, "are spelled almost alike"
    SECOND_WORD = Shape.OTHER, "could be a full name and its first word"
    WORDS_AFTER = Shape.OTHER, "differ by words added at the end"
    WORDS_BEFORE = Shape.OTHER, "differ by words added at the start"
    NAMED_AFTER = Shape.OTHER, "are a name and something named after it"
    RIVAL_NUMBERS = Shape.OTHER, "hold different numbers"
    RIVAL_WORDS = Shape.OTHER, "each have a word that the other lacks"
    OVERLAP = Shape.OTHER, "overlap in part"

    def __init__(self, shape: Shape, wording: str) -> None:
        self.shape = shape
        self.wording = wording
