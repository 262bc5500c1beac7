"""The query editor in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from sentilemon.server.routes.sparql import example_queries

WORDS = " ".join(f'"word{number}"@en' for number in range(3500))
LONG = f'SELECT ?word {{ VALUES ?word {{ {WORDS} "keep"@en }} ?entry rdfs:label ?word }}'
SHORT = "SELECT ?word { ?entry sl:disputed true ; rdfs:label ?word }"


@pytest.fixture(params=[{"width": 1280, "height": 800}, {"width": 360, "height": 740}], ids=["desktop", "phone"])
def page(browser, server, request):
    with browser.new_context(viewport=request.param) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.goto(server.url + "query")
        yield page
        assert not faults


def run(page, query):
    page.get_by_label("The query").fill(query)
    with page.expect_navigation():
        page.get_by_role("button", name="Run").click()


def shown_text(page):
    return page.locator(".editor pre").text_content().removesuffix("\n")


@pytest.mark.parametrize("lines_after", [0, 80])
def test_a_mistake_is_marked_and_in_view(page, lines_after):
    run(page, "# a comment\n" * 70 + "SELECT * { ?e rdfs:label '🍋', “deny” }" + "\n#" * lines_after)
    expect(page.get_by_role("alert")).to_contain_text("line 71, column 31")
    expect(page.locator(".editor mark")).to_have_text("“")
    for each in (page.get_by_role("alert"), page.locator(".editor mark")):
        expect(each).to_be_in_viewport(ratio=0.99)
    lines = page.locator(".editor pre > div")
    expect(lines.nth(70)).to_have_class("wrong")
    assert lines.first.evaluate("line => getComputedStyle(line, '::before').content") == "counter(line)"
    page.keyboard.press("Delete")
    assert "'🍋', deny”" in shown_text(page)
    expect(page.locator(".editor mark")).to_have_count(0)


@pytest.mark.parametrize(("query", "role"), [(SHORT, "link"), (LONG, "button")], ids=["short", "long"])
def test_a_query_of_any_length_runs_and_its_result_is_saved_with_an_extension(page, query, role):
    run(page, query)
    expect(page.locator("td")).to_have_text(["keep"])
    expect(page.locator("#summary")).to_be_in_viewport()
    assert ("?query=" in page.url) == (query == SHORT)
    for name in ("csv", "json"):
        with page.expect_download() as download:
            page.get_by_role(role, name=name, exact=True).click()
        assert download.value.suggested_filename == f"result.{name}"
        assert "keep" in download.value.path().read_text()


@pytest.mark.parametrize("first", [SHORT, LONG], ids=["short", "long"])
def test_after_back_the_text_shown_is_the_text_that_runs(page, first):
    run(page, first)
    run(page, "SELECT ?n { BIND(2 AS ?n) }")
    page.go_back()
    text = page.get_by_label("The query").input_value()
    expect(page.locator(".editor pre")).to_have_text(text)
    with page.expect_navigation():
        page.get_by_role("button", name="Run").click()
    expect(page.locator("td")).to_have_text(["keep" if text == first else "2"])


@pytest.mark.parametrize("question", example_queries())
def test_only_an_example_that_ranks_has_a_limit(question):
    query = example_queries()[question]
    assert "LIMIT" not in query or re.search(r"ORDER BY (DESC|ABS)\(", query)
