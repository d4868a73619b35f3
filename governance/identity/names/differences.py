"""The ways in which two names can differ."""

from enum import Enum, StrEnum

from graph.phrases import phrase_template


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
    """Finer than a shape, for pairs that have nothing but their names. `template` is a clause about the two."""

    NONE = Shape.IDENTICAL, phrase_template("%(one)s and %(other)s are identical")
    FORM = (
        Shape.SAME_FORM,
        phrase_template("%(one)s and %(other)s differ only by a legal form, a bracketed acronym or punctuation"),
    )
    NUMBER = Shape.NUMBER, phrase_template("%(one)s and %(other)s differ by a number, version or code")
    LEGAL_ENTITY = Shape.QUALIFIED, phrase_template("%(one)s and %(other)s have different legal forms")
    QUALIFIER = Shape.QUALIFIED, phrase_template("%(one)s and %(other)s differ by a tier, division, product or region")
    GENERATION = Shape.QUALIFIED, phrase_template("%(one)s and %(other)s belong to different generations")
    PHRASE = Shape.PHRASE, phrase_template("%(one)s and %(other)s are a name and a phrase that contains it")
    LIST = Shape.LIST, phrase_template("%(one)s and %(other)s are a list and one of its members")
    SHORT_FORM = Shape.PARTIAL, phrase_template("%(one)s and %(other)s could be a full name and its short form")
    PINYIN = Shape.TRANSLITERATION, phrase_template("%(one)s and %(other)s could be a Chinese name and its pinyin")
    SCRIPT = Shape.INCOMPARABLE, phrase_template("%(one)s and %(other)s are in scripts that cannot be compared")
    EVERYTHING = Shape.UNLIKE, phrase_template("%(one)s and %(other)s have nothing in common")
    SPELLING = Shape.OTHER, phrase_template("%(one)s and %(other)s are the same words, written or ordered differently")
    DESCRIPTION = Shape.OTHER, phrase_template("%(one)s and %(other)s differ only by a title or a description")
    MAKER = Shape.OTHER, phrase_template("%(one)s and %(other)s differ only by the maker's name")
    CORPORATE_WORD = (
        Shape.OTHER,
        phrase_template("%(one)s and %(other)s differ by a word that a company's short name often leaves out"),
    )
    GROUP_OR_BRANCH = Shape.OTHER, phrase_template("%(one)s and %(other)s could be a company and its parent or branch")
    TYPO = Shape.OTHER, phrase_template("%(one)s and %(other)s are spelled almost alike")
    SECOND_WORD = Shape.OTHER, phrase_template("%(one)s and %(other)s could be a full name and its first word")
    WORDS_AFTER = Shape.OTHER, phrase_template("%(one)s and %(other)s differ by words added at the end")
    WORDS_BEFORE = Shape.OTHER, phrase_template("%(one)s and %(other)s differ by words added at the start")
    NAMED_AFTER = Shape.OTHER, phrase_template("%(one)s and %(other)s are a name and something named after it")
    RIVAL_NUMBERS = Shape.OTHER, phrase_template("%(one)s and %(other)s hold different numbers")
    RIVAL_WORDS = Shape.OTHER, phrase_template("%(one)s and %(other)s each have a word that the other lacks")
    OVERLAP = Shape.OTHER, phrase_template("%(one)s and %(other)s overlap in part")

    def __init__(self, shape: Shape, template: str) -> None:
        self.shape = shape
        self.template = template
