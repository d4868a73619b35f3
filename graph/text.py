"""When two pieces of text count as the same."""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b

INDEX_KEY_LENGTH = 80
# A space between digits is kept: "1 23" and "12 3" are not one value.
_SPACING = re.compile(r"(?<![\d ]) | (?!\d)")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


def fold(text: str) -> str:
    """The text without its case, width and spacing."""
    if text.isascii() and text.isprintable() and " " not in text:
        return text.lower()
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    return _SPACING.sub("", " ".join(text.casefold().split()))


@lru_cache(maxsize=10_000)
def fold_identifier(name: str) -> str:
    """`Delivery Date`, `delivery-date` and `delivery_date` are one predicate."""
    return fold(name.replace("_", " ").replace("-", " ")) or name


def digest(*parts: object) -> str:
    """A short key that an index can hold, however long the parts are."""
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=16).hexdigest()


def index_key(*parts: object) -> str:
    """Like `digest`, but keys that start alike stay together, so that a batch touches few pages of an index.

    Only the last part may hold a line break. Folded text holds none.
    """
    key = "\n".join(map(str, parts))
    return key if len(key) < INDEX_KEY_LENGTH else key[: INDEX_KEY_LENGTH - 32] + digest(key)
