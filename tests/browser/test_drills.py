"""A drill in a browser: by keyboard alone, by touch alone, and when things go wrong."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.drill_player import DrillPlayer
from tests.browser.school import School
from tests.servers import Server

SPEECH = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  getVoices: () => [
    { lang: "en-GB", localService: false, name: "far away" },
    { lang: "en-US", localService: true, name: "on the device" },
  ],
  speak: (speech) => spoken.push([speech.voice.name, speech.text]),
  cancel() {},
})});
"""


@pytest.fixture(scope="module")
def server():
    with Server() as server:
        yield server


@pytest.fixture
def school(server, new_page):
    return School(server, new_page)


def begin(page, tile, hands="mouse"):
    page.get_by_role("button", name=re.compile(f"^{tile}")).press("Enter")
    page.locator(".board-inside").wait_for()
    page.wait_for_load_state()
    return DrillPlayer(page, hands)


def done(page):
    return page.locator(".board-bar")


@pytest.mark.parametrize("hands", ["keyboard", "touch"])
def test_a_drill_is_finished_with_one_kind_of_input(school, hands):
    page = school.pupil(0, "phone", has_touch=hands == "touch")
    player = begin(page, "Solo", hands)
    player.answer()
    expect(page.locator("#announcer")).to_contain_text("Right!")
    player.answer(right=False)
    player.finish()
    expect(page.locator("#announcer")).to_contain_text("All done!")


def test_picking_notes_shows_no_total_and_a_double_tap_counts_once(school):
    page = school.pupil(0)
    player = begin(page, "Timed")
    before = page.locator(".board-middle").inner_text()
    player.pick(right=False)
    assert page.locator(".board-middle").inner_text() == before
    page.get_by_role("button", name="Pay").dblclick(delay=60)
    expect(page.locator(".right-way")).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(page.locator(".right-way")).to_be_visible()  # the second tap did not press Next


def test_back_and_an_expired_sign_in_return_to_the_same_question(school, server):
    page = school.pupil(0)
    player = begin(page, "The till")
    player.answer()
    question = page.locator(".receipt").inner_text()
    page.go_back()
    page.go_forward()
    expect(page.locator(".receipt")).to_have_text(question)

    code = server.shell(
        "from classrooms import cards, models\n"
        f"pupils = models.Pupil.objects.filter(classrooms={school.classroom_id})\n"
        "print(cards.card_code(pupils.get(first_name='Ada').secret))"
    )
    page.context.clear_cookies(name="sessionid")
    player.pick()
    page.keyboard.press("Enter")
    page.get_by_role("textbox", name="code").fill(code)
    page.keyboard.press("Enter")
    expect(page.locator(".receipt")).to_have_text(question)
    expect(done(page)).to_contain_text("1 of 10")


def test_the_timer_ignores_the_devices_date(school):
    page = school.pupil(0)
    page.clock.set_system_time("2001-01-01T00:00:00Z")
    begin(page, "Memory")
    assert 0 < int(page.locator("[data-countdown]").inner_text()) <= 10
    expect(page.locator(".card-price")).to_have_text("?", timeout=30_000)


def test_sound_is_off_at_first_and_only_a_voice_on_the_device_reads_aloud(school):
    page = school.pupil(0)
    page.add_init_script(SPEECH)
    player = begin(page, "The till")
    sounds = page.get_by_role("button", name="Sounds")
    expect(sounds).to_have_attribute("aria-pressed", "false")
    sounds.click()
    player.answer()
    page.reload()
    expect(sounds).to_have_attribute("aria-pressed", "true")

    assert page.evaluate("spoken") == []
    page.get_by_role("button", name="Read it to me").click()
    ((voice, text),) = page.evaluate("spoken")
    assert voice == "on the device"
    assert page.locator(".receipt").inner_text() in text
