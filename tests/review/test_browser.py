"""The page in a real browser, driven by the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.review.conftest import answers, write_scores
from tests.support import free_port

expect.set_options(timeout=60_000)


@pytest.fixture
def open_tab(browser):
    """Opens tabs, none of which may raise an error, break the page's policy or ask another address for anything."""
    problems = []
    with browser.new_context() as context:

        def open_tab(address):
            tab = context.new_page()
            tab.on("pageerror", lambda error: problems.append(error))
            tab.on("console", lambda message: "Security Policy" in message.text and problems.append(message.text))
            tab.on("request", lambda request: request.url.startswith(address) or problems.append(request.url))
            tab.goto(address)
            return tab

        yield open_tab
    assert not problems


def press(tab, key, then):
    tab.keyboard.press(key)
    expect(tab.locator("h1")).to_have_text(then)


def test_a_session_by_keyboard(scored, start, open_tab):
    tab = open_tab(start("review", "--port", 0, "--reviewer", "ada")[1])
    expect(tab.locator("article")).to_contain_text("Why curb.")
    press(tab, "y", then="refuse")
    press(tab, "n", then="soothe")
    press(tab, "z", then="refuse")
    press(tab, "1", then="soothe")
    press(tab, "Shift+U", then="paint")
    assert answers() == [("curb", "yes", "ada"), ("refuse", "positive", "ada"), ("soothe", "unsure", "ada")]

    with tab.expect_navigation():
        tab.keyboard.press("h")
    expect(tab.locator("h1")).to_have_text("paint")
    assert "Why" not in tab.content()

    tab.keyboard.press("/")
    tab.keyboard.type("denying")  # y and n are letters here, and no answers
    press(tab, "Enter", then="deny")
    assert len(answers()) == 3


def test_a_search_without_a_match_and_an_empty_queue(scored, start, open_tab):
    write_scores({"curb": 0.9})
    tab = open_tab(start("review", "--port", 0, "--reviewer", "ada")[1])
    tab.keyboard.press("/")
    tab.keyboard.type("xyzzy")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    press(tab, "n", then="No word matches “xyzzy”")
    with tab.expect_navigation():
        tab.keyboard.press("Escape")
    press(tab, "y", then="Nothing left in this queue")
    write_scores({"soothe": 0.7})
    expect(tab.locator("h1")).to_have_text("soothe")
    press(tab, "y", then="Nothing left in this queue")
    assert answers() == [("curb", "yes", "ada"), ("soothe", "yes", "ada")]


def test_polarity_desirability_and_modifiers_by_keyboard(graded, start, open_tab, axe):
    tab = open_tab(start("review", "--port", 0, "--reviewer", "ada", "--task", "polarity")[1])
    tasks = {"Desirability": ("c2", ["fair"]), "Modifiers": ("1", []), "Shifters": ("3", [])}
    for next_task, (keys, later_words) in tasks.items():
        for width, scheme in ((340, "dark"), (1280, "light")):
            tab.set_viewport_size({"width": width, "height": 720})
            tab.emulate_media(color_scheme=scheme)
            tab.evaluate(axe)
            assert [(each["id"], each["nodes"][0]["html"]) for each in tab.evaluate("axe.run()")["violations"]] == []
            assert tab.evaluate("document.documentElement.scrollWidth") <= width
        for key, word in zip(keys, [*later_words, "Nothing left in this queue"], strict=True):
            press(tab, key, then=word)
        for _ in range(20):
            if tab.evaluate("document.activeElement.textContent") != next_task:
                tab.keyboard.press("Tab")
        with tab.expect_navigation():
            tab.keyboard.press("Enter")
    assert [each[:2] for each in answers()] == [
        ("ugly", "-0.65"),
        ("fair", "-0.6"),
        ("cost", "-0.9"),
        ("very", "diminisher"),
    ]


def test_a_held_key_answers_one_word(scored, start, open_tab):
    tab = open_tab(start("review", "--port", 0, "--reviewer", "ada")[1])
    tab.keyboard.down("y")
    expect(tab.locator("h1")).to_have_text("refuse")
    tab.keyboard.down("y")
    press(tab, "n", then="soothe")
    assert answers() == [("curb", "yes", "ada"), ("refuse", "no", "ada")]


def test_two_tabs_and_a_kill_lose_nothing(scored, start, open_tab):
    command = ("review", "--port", free_port(), "--reviewer", "ada")
    server, address = start(*command)
    first, second = open_tab(address), open_tab(address)
    press(first, "y", then="refuse")
    press(first, "y", then="soothe")
    press(second, "n", then="soothe")  # it still showed "curb", so that is what it answers
    press(first, "z", then="refuse")  # and this undoes what the first tab showed as its last

    server.kill()
    server.wait()
    press(first, "2", then="refuse")
    expect(first.get_by_role("alert")).to_contain_text("Not saved")
    assert answers() == [("curb", "no", "ada")]

    start(*command)
    press(first, "2", then="soothe")
    expect(first.get_by_role("alert")).to_be_hidden()
    assert answers() == [("curb", "no", "ada"), ("refuse", "negative", "ada")]


def test_markup_stays_text_and_a_phone_needs_no_sideways_scrolling(scored, start, open_tab):
    lemma = "<img src=x>\"&'" + "long" * 30
    write_scores({lemma: 0.9, "curb": 0.8})
    tab = open_tab(start("review", "--port", 0, "--reviewer", "<i>ada</i>")[1])
    tab.set_viewport_size({"width": 340, "height": 640})
    expect(tab.locator("h1")).to_have_text(lemma)
    expect(tab.get_by_role("button", name="Yes")).to_be_in_viewport()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 340
    press(tab, "y", then="curb")
    assert answers() == [(lemma, "yes", "<i>ada</i>")]
