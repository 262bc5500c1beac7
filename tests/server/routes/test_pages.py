"""The pages in a real browser."""

import json

import pytest
import requests
from playwright.sync_api import expect

from sentilemon.server.routes.sparql import example_queries
from tests.server.running import running

PAGES = [
    *("", "search?q=dney", "search?q=ban", "browse?shifter=yes", "query?query=SELECT+*+{?s+?p+?o}+LIMIT+9"),
    *("query?query=SELECT", "entry/en/deny-verb", "entry/en/keep-verb", "entry/en/throw_in_the_towel-verb"),
    *("synset/01070402-v", "dataset", "ontology", "dumps/", "api", "nothing-here", "browse?min_strength=much"),
]
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


@pytest.fixture
def page(browser):
    """A page that fails its test on a script error, a blocked resource or a request to another host."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" not in request.url and faults.append(request.url))
        yield page
        assert faults == []


def serious_findings(page, axe):
    page.evaluate(axe)
    violations = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_page_fits_and_is_accessible(server, page, axe, size, scheme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    for path in PAGES:
        assert "default-src 'none'" in page.goto(server.url + path).headers["content-security-policy"]
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], path
        assert serious_findings(page, axe) == [], path


def test_from_search_to_entry_by_keyboard(server, page):
    page.goto(server.url)
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.type("den")
    expect(page.get_by_role("option")).to_have_text(["deny verb · shifter"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("deny")
    expect(page.locator(".labels dd").first).to_contain_text("Labelled by people")
    expect(page.locator(".senses li").first).to_contain_text("acts on the verb or clause that completes it")
    page.get_by_text("Sources and identifiers").first.click()
    expect(page.get_by_role("link", name="Interlingual index")).to_have_attribute(
        "href", "http://globalwordnet.org/ili/i25743"
    )


def test_an_entry_shows_disagreement_and_related_entries(server, page):
    page.goto(server.url + "entry/en/keep-verb")
    expect(page.locator(".labels .other")).to_contain_text("Disagrees: Does not shift polarity")
    page.goto(server.url + "entry/en/towel-noun")
    page.get_by_role("link", name="throw in the towel").click()
    expect(page.locator("ol.inline li")).to_have_text(["throw", "in", "the", "towel"])


def test_browse_and_download_the_selection(server, page):
    page.goto(server.url + "browse")
    page.get_by_role("combobox", name="Shifter").select_option("yes")
    page.get_by_text("More filters").click()
    page.get_by_label("Confidence from").fill(".5")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("tbody th")).to_have_text(["refuse verb"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download them as CSV").click()
    assert [line.split(",")[1] for line in download.value.path().read_text().splitlines()] == ["lemma", "refuse"]


def test_the_editor_highlights_runs_and_shares(server, page):
    page.goto(server.url + "sparql")
    assert page.locator("main li a").count() == len(example_queries()) >= 12
    page.get_by_label("The query").fill("SELECT ?word { ?entry sl:disputed true ; rdfs:label ?word } # <b>")
    expect(page.locator(".editor .variable")).to_have_text(["?word", "?entry", "?word"])
    expect(page.locator(".editor .comment")).to_have_text("# <b>")
    page.keyboard.press("Control+Enter")
    expect(page.locator("td")).to_have_text(["keep"])
    assert "keep" in server.get(page.url.removeprefix(server.url)).text


def test_text_stays_text(server, page):
    attack = "</textarea></title><b>bold</b>\"'><script>alert(1)</script>"
    for path in (
        "search?q=" + attack,
        "query?query=" + attack,
        "entry/en/" + attack,
        "browse?min_probability=" + attack,
    ):
        page.goto(server.url + path)
        expect(page.locator("b, body script")).to_have_count(0)
    page.goto(server.url + "search?q=bold")
    page.get_by_role("link", name="<b>bold</b>").click()
    expect(page.locator("h1")).to_contain_text("<b>bold</b>")
    page.goto(server.url + "query?query=SELECT * { BIND(<javascript:alert(1)> AS ?link) }")
    expect(page.locator("td")).to_have_text("javascript:alert(1)")
    expect(page.locator("td a")).to_have_count(0)


def test_the_home_page_annotates_and_names_the_starter_edition(starter, page, axe):
    with running("--edition", starter.folder) as server:
        requests.post(server.url + "api/annotate", json={"text": ""})  # derives the annotator's tables
        page.goto(server.url)
        expect(page.locator(".notice")).to_contain_text("sentilemon build")
        assert json.loads(page.locator("script[type='application/ld+json']").text_content())["@type"] == "Dataset"
        sentence = "It alleviated my pain <b>, but Maria threw in the towel."
        page.get_by_label("A sentence in English").fill(sentence)
        page.keyboard.press("Enter")
        expect(page.locator(".annotated")).to_have_text(sentence)
        expect(page.locator(".annotated .shifter").first).to_have_text("alleviated")
        expect(page.locator(".annotated .holder").last).to_have_text("Maria")
        assert serious_findings(page, axe) == []
