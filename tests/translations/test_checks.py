"""Each check can fail, on a small source and catalogue of its own."""

import pytest

from scripts.translations import catalogues
from scripts.translations.checking import faults
from scripts.translations.extracting import marked_strings

CODE = """
_("Hello, %(name)s")
ngettext("%(count)d nut", "%(count)d nuts", count)
pgettext_lazy("a verb", "Play")
gettext_noop("%s of %d")
"""
TEMPLATE = """{% load i18n %}
    <p title="{% translate 'Save' %}">
      {% blocktranslate %}<b>{{ share }}%</b> right{% endblocktranslate %}
"""
GERMAN = {
    "Hello, %(name)s": "Hallo, %(name)s",
    "%(count)d nut": ["%(count)d Nuss", "%(count)d Nüsse"],
    "a verb|Play": "Spielen",
    "%s of %d": "%s von %d",
    "Save": "Speichern",
    "<b>%(share)s%%</b> right": "<b>%(share)s %%</b> richtig",
}


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Writes the source, and gives the strings that it marks."""
    monkeypatch.setattr(catalogues, "LOCALE_DIR", tmp_path / "locale")

    def source(code=CODE):
        for name, text in [("classrooms/views.py", code), ("templates/page.html", TEMPLATE)]:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        return marked_strings(tmp_path)

    return source


def translate(strings, translations):
    catalogue = catalogues.read("de")
    catalogues.update(catalogue, strings)
    assert catalogues.fill(catalogue, translations) == []
    catalogues.save("de", catalogue)


def found(strings):
    return {catalogues.key_of(one): fault for one, fault in faults(catalogues.read("de"), strings)}


def edit_by_hand(old, new):
    path = catalogues.po_path("de")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_a_whole_catalogue_passes(source):
    translate(source(), GERMAN)
    assert found(source()) == {}
    assert not catalogues.is_stale("de")


@pytest.mark.parametrize(
    ("key", "translation", "fault"),
    [
        ("Save", "", "untranslated"),
        ("a verb|Play", " ", "untranslated"),
        ("%(count)d nut", ["%(count)d Nuss", ""], "a plural form is missing"),
        ("%(count)d nut", ["%(count)d Nuss", "Nüsse"], "the placeholders differ"),
        ("Hello, %(name)s", "Hallo", "the placeholders differ"),
        ("Hello, %(name)s", "Hallo, %(Name)s", "the placeholders differ"),
        ("Hello, %(name)s", "Hallo, %(name)d", "the placeholders differ"),
        ("Hello, %(name)s", "100 % Hallo, %(name)s", "the placeholders differ"),
        ("%s of %d", "%d mit %s", "the placeholders differ"),
        ("<b>%(share)s%%</b> right", "<b>%(share)s %% richtig", "the markup differs"),
        ("Save", '"Speichern"', "the markup differs"),
    ],
)
def test_a_faulty_translation_is_named(source, key, translation, fault):
    translate(source(), GERMAN | {key: translation})
    assert found(source()) == {key: fault}


def test_a_fuzzy_string_is_named(source):
    translate(source(), GERMAN)
    edit_by_hand('msgid "Save"', '#, fuzzy\nmsgid "Save"')
    assert found(source()) == {"Save": "fuzzy"}


def test_a_string_whose_plural_changes_must_be_looked_at_again(source):
    translate(source(), GERMAN)
    changed = source(CODE.replace("nuts", "whole nuts"))
    translate(changed, {})
    assert found(changed) == {"%(count)d nut": "fuzzy"}


def test_a_catalogue_that_lags_behind_the_source_is_named(source):
    translate(source(), GERMAN)
    assert found(source(CODE.replace("Hello", "Welcome"))) == {
        "Welcome, %(name)s": "not in the catalogue",
        "Hello, %(name)s": "no longer in the source",
    }


def test_a_compiled_file_that_is_old_or_missing_is_stale(source):
    translate(source(), GERMAN)
    edit_by_hand("Speichern", "Sichern")
    assert catalogues.is_stale("de")
    translate(source(), {})
    assert not catalogues.is_stale("de")
    catalogues.po_path("de").with_suffix(".mo").unlink()
    assert catalogues.is_stale("de")
