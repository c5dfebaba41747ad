"""Every page, in real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.servers import running
from tests.lakes import MARKUP
from wikiweave.sections.labels.store import LabelStore

PAGES = [
    "/",
    "/?q=hist",
    "/title?lang=en&title=History",
    "/compare?article=Lake+Orn&from=en&to=es",
    "/recommend?article=Lago+Orn&lang=es",
    "/compare?article=AC/DC&from=en&to=es",
    "/wiki",
    "/worklist?wiki=es",
    "/worklist?unwritten=1",
    "/links",
    "/label",
    "/label?from=en&to=de",
    "/label?from=de",
    "/label/disagreements",
    "/label/labellers",
    "/label?from=en&to=es&title=History",
]
CUT_OFF = """() => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  return [...document.querySelectorAll("main :is(h1, h2, h3, h4, p, li, div)")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.textContent);
}"""
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(lake_workspace, link_run, tmp_path_factory):
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("Chromium is not installed; `make test` installs Debian's")
    root = shutil.copytree(lake_workspace, tmp_path_factory.mktemp("site") / "ws")
    serve = running("wikiweave", "serve", "-w", root, "--links", link_run.folder)
    with serve as (url, _), sync_playwright() as playwright:
        yield url, playwright.chromium.launch(executable_path=chromium), LabelStore(root)


@pytest.fixture
def open_page(site):
    """Each page is another visitor. No script may fail, and no request leave the server."""
    url, browser, _ = site
    problems, contexts = [], []

    def visit(path, **options):
        contexts.append(browser.new_context(base_url=url, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)  # The first link suggestion waits for a model.
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        page.on("request", lambda r: r.url.startswith(url) or problems.append(r.url))
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []


def start_labelling(page, name, task="translation", target="es"):
    page.fill("[name=name]", name)
    page.select_option("[name=target]", target)
    page.click(f"button[value={task}]")
    page.wait_for_url("**/label?*")
    return page.inner_text("h1")


def test_from_a_search_to_a_titles_evidence_by_keyboard(open_page):
    page = open_page("/")
    page.get_by_role("searchbox").focus()
    page.keyboard.type("awards\n")
    page.wait_for_url("**/?q=awards")
    page.keyboard.press("Tab")
    expect(page.locator(".skip")).to_be_focused()
    for key in ("Enter", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#languages")).to_contain_text("Premios")
    expect(page.locator("#evidence")).to_contain_text("articles have both. For example:")


def test_from_the_home_page_to_a_worklist_without_scripts(open_page):
    page = open_page("/", java_script_enabled=False)
    page.get_by_label("Which Wikipedia do you edit?").select_option("es")
    page.get_by_role("button", name="Open the worklist").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_text("Filter by category").click()
    page.get_by_label("Among these articles").fill("https://es.wikipedia.org/wiki/Lago_Orn\nNada")
    page.get_by_role("button", name="Filter").click()
    expect(page.get_by_role("status")).to_contain_text("Nada")
    expect(page.locator("#worklist > li")).to_contain_text(["Clima"])
    assert "[[:Lago Orn|Lago Orn]]" in page.input_value("#wikitext")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "Lago Orn," in download.value.path().read_text("utf-8")
    page.locator("#worklist").get_by_role("link", name="English").click()
    expect(page.locator("#sections > .missing")).to_contain_text("Clima")


def test_a_search_result_is_compared_towards_the_editors_wiki(open_page):
    page = open_page("/?q=https://de.m.wikipedia.org/wiki/Ornsee")
    page.get_by_label("Which Wikipedia do you edit?").select_option("es")
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("header")).to_contain_text("Your wiki: Spanish")
    page.locator("#articles").get_by_role("link", name="Compare").click()
    expect(page.locator(".versions h2")).to_have_text(["English Lake Orn", "Spanish Lago Orn"])
    culture = page.locator("#sections > li").nth(2)
    culture.locator("summary").click()
    source, target = (passage.bounding_box() for passage in culture.locator(".passage").all())
    assert (source["y"], source["x"] < target["x"]) == (target["y"], True)


def test_leaving_a_page_shows_a_sign_of_life(open_page):
    page = open_page("/compare")
    page.route("**/compare?*", lambda route: route.fulfill(status=204))
    page.keyboard.type("Lake Orn\n")
    expect(page.get_by_text("Working…")).to_be_visible()


def test_an_unwritten_article_leads_to_wikitext_to_copy(open_page):
    page = open_page(
        "/compare?article=Lake+Vey&from=en&to=es", permissions=["clipboard-read", "clipboard-write"]
    )
    expect(page.get_by_role("alert")).to_contain_text("no version")
    page.get_by_role("link", name="Outline a new article").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "== Clima ==" in page.evaluate("navigator.clipboard.readText()")


def test_links_are_suggested_for_pasted_text(open_page):
    page = open_page("/links")
    page.fill("[name=text]", "Vienna is the capital of Austria, on the Danube. <b>1 < 2</b>")
    page.get_by_role("button", name="Suggest links").click()
    expect(page.locator("mark").first).to_be_visible()
    expect(page.locator(".pasted")).to_contain_text("<b>1 < 2</b>")
    assert "[[Austria]]" in (linked := page.input_value("#wikitext"))
    page.locator("#links li", has_text="Austria").get_by_label("Reject").check()
    assert page.input_value("#wikitext") == linked.replace("[[Austria]]", "Austria")
    page.fill("[name=title]", "Danube")
    page.get_by_role("button", name="Suggest links").click()
    expect(page.locator("#links")).not_to_contain_text("Danube")
    assert "[[Austria]]" not in page.input_value("#wikitext")


def test_translating_with_completion_undo_and_a_disagreement(open_page, site):
    page, script = open_page("/label"), "<script>alert(1)</script> -->"
    asked = start_labelling(page, "Ñandú <i>")
    expect(page.locator("#answers input").first).to_be_focused()
    page.keyboard.type("histo")
    expect(page.locator("#completions option").first).to_have_attribute("value", "Historia")
    page.keyboard.press("Tab")
    page.keyboard.type(script)
    expect(page.locator("#answers input")).to_have_count(3)
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(script)
    assert site[2].history(("en", "es"))[-1].target_titles == ("histo", script)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("h1")).to_have_text(asked)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("needs from 1")
    page.get_by_role("button", name="No equivalent").click()
    expect(page.locator("#answered")).to_have_text("1")
    page.get_by_role("button", name="Skip").click()
    expect(page.get_by_role("status")).to_contain_text("Skip")
    other = {"source_lang": "en", "source_title": asked, "target_lang": "es", "labeller": "b"}
    page.request.post("/api/v1/labels", data=other | {"target_titles": [script]})
    page.get_by_role("link", name="Disagreements").click()
    expect(page.locator("dt")).to_have_text(["Ñandú <i>", "b"])
    expect(page.locator("dd")).to_have_text(["No equivalent", script])


def test_judging_synonyms_by_number_keys(open_page, site):
    page = open_page("/label")
    titles = start_labelling(page, "c", "synonyms", "ru").split("\n")
    page.keyboard.press("2")
    expect(page.get_by_role("status")).to_contain_text("Related")
    (label,) = site[2].history(("ru", "ru"))
    assert [label.source_title, *label.target_titles, label.verdict] == [*titles, "related"]


def test_a_heading_is_text(open_page):
    page = open_page("/compare?article=AC/DC&from=en&to=es")
    expect(page.locator("#sections > li:last-child h3").first).to_have_text(MARKUP)


@pytest.mark.parametrize(("locale", "direction"), [("en", "ltr"), ("ar", "rtl")])
def test_every_page_fits_a_phone(locale, direction, open_page):
    page = open_page("/label", viewport={"width": 340, "height": 700}, locale=locale)
    start_labelling(page, "d")
    for path in PAGES:
        assert page.goto(path).ok
        expect(page.locator("#progress")).to_have_count(0)
        expect(page.locator("html")).to_have_attribute("dir", direction)
        assert page.evaluate(CUT_OFF) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
    page.get_by_role("link", name="日本語").click()
    page.get_by_role("link", name="比較").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
