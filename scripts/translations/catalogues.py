"""Reads, updates and compiles a language's catalogue."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from scripts.translations.extracting import ROOT

LOCALE_DIR = ROOT / "mathgames" / "locale"


def translated_languages() -> list[str]:
    return sorted(path.parent.name for path in LOCALE_DIR.glob("*/LC_MESSAGES"))


def po_path(language: str) -> Path:
    return LOCALE_DIR / language / "LC_MESSAGES" / "django.po"


def read(language: str) -> Catalog:
    if not po_path(language).exists():
        return Catalog(
            locale=language,
            header_comment="# Mathgames. The translations are model-made.",
            project="Mathgames",
            version="1",
            msgid_bugs_address=" ",
            last_translator="a language model",
            language_team="none",
            fuzzy=False,
        )
    with po_path(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def messages(catalogue: Catalog) -> Iterator[Message]:
    """All but the header."""
    return (message for message in catalogue if message.id)


def forms(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """A message's singular and plural, or its one form."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def key_of(message: Message) -> str:
    """What names a message in a JSON file: the singular, after `context|` if there is one."""
    singular = forms(message.id)[0]
    return f"{message.context}|{singular}" if message.context else singular


def update(catalogue: Catalog, strings: Catalog) -> None:
    """Add what is new and drop what is gone. A string whose plural has changed becomes fuzzy."""
    before = {key_of(message): forms(message.id) for message in messages(catalogue)}
    catalogue.update(strings, no_fuzzy_matching=True, update_creation_date=False)
    for message in messages(catalogue):
        if before.get(key_of(message), forms(message.id)) != forms(message.id):
            message.flags.add("fuzzy")


def fill(catalogue: Catalog, translations: Mapping[str, str | list[str]]) -> list[str]:
    """Take in translations by their keys, and return the keys that name no message."""
    by_key = {key_of(message): message for message in messages(catalogue)}
    for key in translations.keys() & by_key.keys():
        text = translations[key]
        by_key[key].string = forms(text) if by_key[key].pluralizable else forms(text)[0]
        by_key[key].flags.discard("fuzzy")
    return [key for key in translations if key not in by_key]


def compiled(catalogue: Catalog) -> bytes:
    mo = BytesIO()
    write_mo(mo, catalogue)
    return mo.getvalue()


def is_stale(language: str) -> bool:
    """Whether the .mo file, which is all that the app reads, lags behind the .po file."""
    path = po_path(language).with_suffix(".mo")
    return not path.exists() or path.read_bytes() != compiled(read(language))


def save(language: str, catalogue: Catalog) -> None:
    """Write the .po file, and the .mo file that is committed beside it."""
    po = BytesIO()
    write_po(po, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path = po_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(po.getvalue().rstrip() + b"\n")
    path.with_suffix(".mo").write_bytes(compiled(read(language)))
