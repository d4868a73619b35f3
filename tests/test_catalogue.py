"""The Chinese catalogue keeps up with the code. To mend it: `make messages`, translate, `make messages`."""

import gettext
import re
from io import BytesIO

from tests import catalogue

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[sdfr%]|</?\w+>")


def translations():
    """Each English message, in the plural if it has one, with its Chinese."""
    return [(m.id[1], m.string[0]) if m.pluralizable else (m.id, m.string) for m in catalogue.translated() if m.id]


def test_it_translates_every_message_of_the_product_and_no_other():
    needed = {(m.context, m.id) for m in catalogue.extracted() if m.id}
    done = {(m.context, m.id) for m in catalogue.translated() if m.id and any(m.string) and not m.fuzzy}
    assert done == needed


def test_a_translation_has_the_placeholders_and_tags_of_its_message():
    def marks(text):
        return sorted(PLACEHOLDER.findall(text))

    assert [english for english, chinese in translations() if chinese and marks(english) != marks(chinese)] == []


def test_no_phrase_is_its_own_translation():
    """`spoken` would take it for untranslated, and give its whole sentence in English."""
    phrases = catalogue.extracted(catalogue.PHRASES)
    assert [english for english, chinese in translations() if english == chinese and english in phrases] == []


def test_the_compiled_catalogue_is_fresh():
    def messages(compiled):
        return gettext.GNUTranslations(BytesIO(compiled))._catalog | {"": "The header names Babel's version."}

    assert messages(catalogue.MO.read_bytes()) == messages(catalogue.compiled(catalogue.translated()))
