"""Extracts the product's messages into the Chinese catalogue, and compiles it. `make messages` runs this."""

import ast
import re
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
PO = ROOT / "locale/zh_Hans/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")
FOLDERS = ("config", "governance", "graph", "ledger", "review", "templates")
PHRASES = dict.fromkeys(("phrase", "phrase_template"))
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
    "gettext_noop": None,
    **PHRASES,
}


def _calls_in(path):
    """The file's calls for messages, as Python that Babel can read."""
    if path.suffix == ".py":
        # Babel alone would miss a call inside an f-string.
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        calls = [call for call in calls if ast.unparse(call.func).rpartition(".")[2] in KEYWORDS]
        return "\n".join(map(ast.unparse, sorted(calls, key=lambda call: call.lineno)))
    # Django turns a template into gettext calls, but keeps an indentation that is not Python's.
    return re.sub(r"(?m)^[ \t]+", "", templatize(path.read_text("utf-8")))


def extracted(keywords=KEYWORDS):
    catalogue = Catalog()
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*")):
        if path.suffix in (".py", ".html", ".txt"):
            for _, message, _, context in extract("python", BytesIO(_calls_in(path).encode()), keywords):
                catalogue.add(message, context=context)
    return catalogue


def translated():
    return pofile.read_po(BytesIO(PO.read_bytes()), abort_invalid=True)


def compiled(catalogue):
    output = BytesIO()
    mofile.write_mo(output, catalogue)
    return output.getvalue()


def update():
    catalogue = translated()
    catalogue.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as file:
        pofile.write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)
    MO.write_bytes(compiled(translated()))


if __name__ == "__main__":
    update()
