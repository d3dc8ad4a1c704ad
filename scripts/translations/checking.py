"""What makes a catalogue unfit to ship."""

import re
from collections import Counter
from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message

from scripts.translations.catalogues import forms, key_of, messages

# A lone % counts too: it would make Python's formatting fail.
_PLACEHOLDER = re.compile(r"%\(\w+\)[.\d]*[a-z]|%[sd]|%%|%|\{\w*\}")
_TAG = re.compile(r"<[^<>]*>|[<>]")


def faults(catalogue: Catalog, strings: Catalog) -> Iterator[tuple[Message, str]]:
    """Each message that is wrong, given the strings that the source marks, and why."""
    held = {(key_of(message), forms(message.id)): message for message in messages(catalogue)}
    for wanted in messages(strings):
        message = held.pop((key_of(wanted), forms(wanted.id)), None)
        if message is None:
            yield wanted, "not in the catalogue"
        elif fault := _fault(message, catalogue.num_plurals):
            yield message, fault
    for message in held.values():
        yield message, "no longer in the source"


def _fault(message: Message, plural_forms: int) -> str | None:
    english, translated = forms(message.id), forms(message.string)
    if not any(text.strip() for text in translated):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    if message.pluralizable and sum(bool(text.strip()) for text in translated) != plural_forms:
        return "a plural form is missing"
    for index, text in enumerate(translated):
        # A singular may follow the English plural: French uses it for 0, so it needs the number.
        models = english if index == 0 else english[-1:]
        if all(_placeholders(text) != _placeholders(model) for model in models):
            return "the placeholders differ"
        if all(_markup(text) != _markup(model) for model in models):
            return "the markup differs"
    return None


def _placeholders(text: str) -> tuple[set[str], list[str]]:
    """Named ones may move or repeat; the others are filled in order."""
    found = [gap for gap in _PLACEHOLDER.findall(text) if gap != "%%"]
    return set(found), [gap for gap in found if gap in {"%s", "%d", "{}"}]


def _markup(text: str) -> tuple[Counter[str], int]:
    """Translations are not escaped, so a straight quote that is added could end an attribute."""
    return Counter(_TAG.findall(text)), text.count('"')
