"""The catalogues that ship. `make messages` lists what is left to do, and compiles them."""

import gettext

import pytest
from django.conf import settings

from scripts.translations import catalogues
from scripts.translations.checking import faults
from scripts.translations.extracting import marked_strings

LANGUAGES = [code for code, _name in settings.LANGUAGES if code != "en"]


@pytest.fixture(scope="module")
def strings():
    return marked_strings()


def test_each_language_on_offer_has_a_catalogue():
    assert catalogues.translated_languages() == sorted(LANGUAGES) == ["de", "es", "fr", "it", "nl"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_left_to_translate(language, strings):
    found = faults(catalogues.read(language), strings)
    left = [f"{fault}: {catalogues.key_of(message)}" for message, fault in found]
    assert not left, "Run `make messages`.\n" + "\n".join(left[:30])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_compiled_file_is_up_to_date(language):
    assert not catalogues.is_stale(language), "Run `make messages`."


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_french_counts_nought_as_singular(language):
    catalogue = gettext.translation("django", catalogues.LOCALE_DIR, [language])
    forms = [catalogue.plural(count) for count in (0, 1, 2, 21, 101, 1_000_000)]
    assert forms == [int(language != "fr"), 0, 1, 1, 1, 1]
