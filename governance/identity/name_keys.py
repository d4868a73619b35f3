"""The index keys of a name. A key's first character says its kind."""

from itertools import pairwise
from zlib import crc32

from governance.identity.names.acronyms import usual_acronyms
from governance.identity.names.brands import brands
from governance.identity.names.chinese import without_ending
from governance.identity.names.parsing import Name
from governance.identity.names.pinyin import spellings
from governance.identity.names.vocabulary import FUNCTION_WORDS, HONORIFICS
from graph.entity_types import PERSON
from graph.text import digest

WHOLE = "="  # the name itself
SHORT_FORM = "<"  # what it could be called for short, or in pinyin
WORD, WORD_PAIR = "*", "+"
WORD_AND_INITIAL = "."
FRAGMENT = "~"  # a part that a typo leaves whole
ABBREVIATED, ABBREVIATION = "(", ")"  # two characters of a full Chinese name, and of a short one
CHINESE_BRAND, LATIN_BRAND = "[", "]"  # how a name in either script starts, in pinyin

KEY_LENGTH = 60
_SAMPLED_PAIRS, _RARE_WORDS = 3, 2
_LONGEST_SHORTENED = 5  # words; nobody calls a longer title by its first or last one
_LONGEST_CHINESE_ABBREVIATION = 5
# Too many names begin so for it to find any, and abbreviations often drop it.
_NATIONAL = ("中国", "国家", "全国", "中华", "中央", "国际")


def key(kind: str, text: str) -> str:
    return kind + (text if len(text) < KEY_LENGTH else text[: KEY_LENGTH - 17] + digest(text)[:16])


def is_serial(name: Name) -> bool:
    """A label and a number, such as "PO-1042" or "Invoice 117": only the whole of it identifies anything."""
    if not name.numbers:
        return False
    if name.is_chinese:
        return len(name.stem) <= 4
    return len([word for word in name.stem if len(word) > 3]) < 2


class NameKeys:
    """Collects keys in order of worth, so that a cap drops the weakest."""

    def __init__(self, family: str) -> None:
        self._family = family
        self.stored: list[str] = []
        self.sought: list[str] = []

    def add(self, name: Name) -> None:
        if name.acronym:
            self._shortens_to(name.acronym)
        if name.numbers and (is_serial(name) or len(name.stem) <= _LONGEST_SHORTENED or name.is_chinese):
            self._add_numbered(name)
            # Listings and records in one case are often one thing under stray numbers.
            if is_serial(name) or (name.is_cased and not name.is_chinese):
                return
        if name.is_chinese:
            self._add_chinese(name)
        elif name.terms:
            self._add_words(name)
        # Only the other script is sought, so that the many firms of one brand do not find each other.
        own, other = (CHINESE_BRAND, LATIN_BRAND) if name.is_chinese else (LATIN_BRAND, CHINESE_BRAND)
        for brand in brands(name, self._family):
            self.stored.append(own + brand)
            self.sought.append(other + brand)

    def _share(self, kind: str, text: str) -> None:
        shared = key(kind, text)
        self.stored.append(shared)
        self.sought.append(shared)

    def _shortens_to(self, form: str) -> None:
        """It finds what bears that name, and is found by it. Two names with one short form do not find each other."""
        self.stored.append(key(SHORT_FORM, form))
        self.sought.append(key(WHOLE, form))

    def _add_numbered(self, name: Name) -> None:
        """Words bound to the numbers find "Apple iPhone 15" from "iPhone 15", and no other of a series of millions."""
        numbers = " ".join(name.numbers)
        if name.is_chinese:
            self._share(WORD_PAIR, f"{''.join(name.stem)} {numbers}")
        elif len(name.stem) <= 2:
            for word in name.stem:
                self._share(WORD_PAIR, f"{word} {numbers}")
        else:
            for word in [word for word in name.stem if len(word) > 3][-3:]:
                self._share(WORD_PAIR, f"{word} {numbers}")

    def _add_words(self, name: Name) -> None:
        words = [word for word in name.stem if word not in FUNCTION_WORDS] or list(name.terms)
        if self._family == PERSON:
            words = [word for word in words if word not in HONORIFICS] or words
        if len(name.letters) <= 16 and len(words) <= 3:
            self.sought.append(SHORT_FORM + name.letters)
        if len(words) == 1:
            self._share(WHOLE, words[0])  # "Ms. Lagarde" and "Le Montrachet" go by one word
            self.sought.append(key(SHORT_FORM, words[0]))
            self._add_fragments(words[0])
            return
        first, last = words[0], words[-1]
        self._add_word_pairs(words)
        if len(words) > 3:
            # Long words tend to be the rare ones.
            for word in sorted(words, key=len)[-_RARE_WORDS:]:
                self._share(WORD, word)
        if len(words) <= _LONGEST_SHORTENED:
            self._share(WORD_AND_INITIAL, f"{last} {first[0]}")
            self._share(WORD_AND_INITIAL, f"{first} {last[0]}")
            self._shortens_to(first)
            self._shortens_to(last)
        if len(words) == 2:
            # A word and an initial can be common, so a typo needs a closer net.
            self._share(WORD_AND_INITIAL, f"{first} {last[:3]}~")
            self._share(WORD_AND_INITIAL, f"~{first[-4:]} {last}")
        if self._family == PERSON:
            if len(first) > 1:
                self._shortens_to(first[0] + last)
        elif len(words) <= _LONGEST_SHORTENED + 1:
            for acronym in sorted(usual_acronyms(name.words, name.legal_form)):
                self._shortens_to(acronym)

    def _add_word_pairs(self, words: list[str]) -> None:
        """The pairs at its ends, and a sample by hash, so that two long titles sample the same ones."""
        pairs = [f"{a} {b}" if a < b else f"{b} {a}" for a, b in pairwise(words)]
        if len(pairs) > _SAMPLED_PAIRS + 2:
            inner = sorted(pairs[1:-1], key=lambda pair: crc32(pair.encode(errors="replace")))
            pairs = [pairs[0], pairs[-1], *inner[:_SAMPLED_PAIRS]]
        elif len(words) == 3:
            pairs.append(" ".join(sorted((words[0], words[2]))))  # the middle name is the one left out
        for pair in pairs:
            self._share(WORD_PAIR, pair)

    def _add_fragments(self, word: str) -> None:
        if len(word) >= 5:
            size = 4 if len(word) < 8 else 5
            for fragment in (
                word[:size] + "~",
                "~" + word[-size:],
                f"{word[:3]}~{word[-2:]}",
                f"{word[:2]}~{word[-3:]}",
            ):
                self._share(FRAGMENT, fragment)

    def _add_chinese(self, name: Name) -> None:
        letters = name.letters
        self.sought.append(key(SHORT_FORM, letters))
        if len(letters) <= 4:
            for spelling in sorted(spellings(letters, may_be_person=self._family in ("", PERSON))):
                self._shortens_to(spelling)
        dots = [at for at, gap in enumerate(name.gaps) if gap.strip() in ("·", "•", "・")]
        if dots:
            self._shortens_to("".join(name.words[dots[-1] :]))
        elif self._family == PERSON:
            if len(letters) > 3:
                self._shortens_to(letters[:-2])  # without a title
        else:
            if len(bare := without_ending(letters)) < len(letters):
                self._shortens_to(bare)
            self._add_abbreviations(letters)

    def _add_abbreviations(self, letters: str) -> None:
        """An abbreviation keeps some characters in order, nearly always from the first: 北大 for 北京大学."""
        if 2 <= len(letters) <= _LONGEST_CHINESE_ABBREVIATION:
            kept = letters[2:] if len(letters) > 3 and letters.startswith(_NATIONAL) else letters
            for pair in dict.fromkeys((kept[:2], kept[0] + kept[-1])):
                self.stored.append(ABBREVIATION + pair)
                self.sought.append(ABBREVIATED + pair)
        if len(letters) < 3:
            return
        start = 2 if len(letters) > 4 and letters.startswith(_NATIONAL) else 0
        pairs = [letters[start] + later for later in (*letters[start + 1 : start + 5], *letters[-3:])]
        if len(letters) > 4:
            self._share(FRAGMENT, letters[:4])
            pairs += [letters[0] + letters[2], letters[0] + letters[4]] if start else [letters[2] + letters[4]]
        for pair in dict.fromkeys(pairs):
            self.stored.append(ABBREVIATED + pair)
            self.sought.append(ABBREVIATION + pair)
