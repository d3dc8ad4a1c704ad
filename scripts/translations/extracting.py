"""Finds the strings that the source marks for translation."""

from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parents[2]
SOURCES = (
    "classrooms/**/*.py",
    "mathgames/**/*.py",
    "templates/**/*.html",
    "templates/**/*.txt",
)
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_noop": DEFAULT_KEYWORDS["gettext"],
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}


def marked_strings(root: Path = ROOT) -> Catalog:
    """Every marked string, in the order of the files, with their names but no line numbers."""
    strings = Catalog()
    for path in sorted(path for pattern in SOURCES for path in root.glob(pattern)):
        if "migrations" in path.parts:
            continue
        place = (path.relative_to(root).as_posix(), 0)
        found = extract("python", BytesIO(_as_python(path).encode()), KEYWORDS, ["Translators:"])
        for _line, text, comments, context in found:
            strings.add(text, locations=[place], auto_comments=comments, context=context)
    return strings


def _as_python(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return source
    # Django turns the tags into gettext calls, but keeps indents that Python cannot read.
    return "\n".join(line.lstrip() for line in templatize(source, origin=str(path)).split("\n"))
