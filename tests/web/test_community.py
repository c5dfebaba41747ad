"""People in Chromium, on two workers behind nginx, with HTTPS, a path prefix and OAuth."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.servers import running
from tests.web.oauth_server import CLIENT_ID, SECRET, serving_oauth
from tests.web.proxy import NGINX, free_port, proxying
from wikiweave.sections.labels.store import LabelStore

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(lake_workspace, tmp_path_factory):
    if not ((chromium := shutil.which("chromium")) and NGINX):
        pytest.skip("Chromium or nginx is not installed; `make test` installs Debian's")
    folder, port = tmp_path_factory.mktemp("community"), free_port()
    root, url = shutil.copytree(lake_workspace, folder / "ws"), f"https://localhost:{port}/weave"
    flags = "--url", url, "--workers", 2, "--maintainers", "mia", "--access-log", folder / "log"
    secrets = {"WIKIWEAVE_OAUTH_CLIENT_ID": CLIENT_ID, "WIKIWEAVE_OAUTH_SECRET": SECRET}
    with (
        serving_oauth() as oauth,
        running(
            *("wikiweave", "serve", "-w", root, "--oauth-url", oauth, *flags),
            **secrets,
            no_proxy="127.0.0.1",
        ) as (upstream, _),
        proxying(folder, port, upstream),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium)
        yield SimpleNamespace(url=url, browser=browser, store=LabelStore(root), log=folder / "log")


@pytest.fixture
def visitor(site):
    """Each has a browser of their own. Nothing on a page may lie outside the prefix."""
    contexts, strays = [], []

    def arrive(name=None):
        contexts.append(site.browser.new_context(base_url=f"{site.url}/", ignore_https_errors=True))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: strays.append(error))
        page.on("request", lambda r: is_ours(r.url) or "/oauth2/" in r.url or strays.append(r.url))
        page.goto("label")
        if name:
            sign_in(page, name)
        return page

    def is_ours(address):
        return address.startswith(site.url) or address.endswith("/favicon.ico")

    yield arrive
    for context in contexts:
        context.close()
    assert strays == []


def sign_in(page, name):
    page.get_by_role("link", name="Sign in with Wikimedia").click()
    page.get_by_label("Username").fill(name)
    page.get_by_role("button", name="Allow").click()
    page.wait_for_url("**/weave/label**")


def correct(page, title, answer):
    page.goto(f"label?from=en&to=es&title={title}")
    page.locator("#answers input").first.fill(answer)
    save(page)


def save(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()


def served(page, title):
    """Asked several times, as the proxy takes any worker."""
    route = f"v2/suggest/sections/titles/en/es?titles={title}"
    (answer,) = {tuple(page.request.get(route).json()[title]) for _ in range(6)}
    return list(answer)


def answers_to(site, title):
    return [(j.labeller, *j.target_titles) for j in site.store.history() if j.source_title == title]


def test_two_people_disagree_and_a_maintainer_settles_it(visitor, site):
    ana, ben, mia = map(visitor, ("Ana", "Ben", "Mia"))
    correct(ana, "History", "== Pasado ==")
    expect(ana.get_by_role("status")).to_contain_text("It is in use now")
    assert served(ben, "History") == ["Pasado"]
    correct(ben, "History", "Anales")
    expect(ben.get_by_role("status")).to_contain_text("Others answered differently")
    assert served(ben, "History") == ["Historia"]

    (anas,) = (j for j in site.store.history() if j.target_titles == ("Pasado",))
    question = {"source": "en", "target": "es", "title": "History", "answers": "X"}
    ben.request.post("label/undo", form=question | {"number": anas.id})
    forged = question | {"verdict": "translation", "shown_to": anas.voter}
    assert ben.request.post("label/answer", form=forged).status == 409
    assert ben.request.post("label/settle", form=forged).status == 403
    assert ben.request.post("label/revoke", form={"voter": anas.voter}).status == 403
    statuses = [
        ben.request.delete(f"api/v1/labels/{anas.id}?labeller={n}").status for n in ("Ana", "Ben")
    ]
    assert (statuses, answers_to(site, "History")) == (
        [403, 404],
        [("Ana", "Pasado"), ("Ben", "Anales")],
    )

    mia.get_by_role("link", name="Disagreements").click()
    card = mia.locator(".card", has_text="History")
    card.get_by_label("Anales").check()
    card.get_by_role("button", name="Settle").click()
    expect(card).to_have_count(0)
    assert served(ana, "History") == ["Anales"]
    ana.goto("title?lang=en&title=History")
    expect(ana.locator("#languages")).to_contain_text("Anales")


def test_a_maintainer_invites_and_revokes(visitor, site):
    mia, guest = visitor("Mia"), visitor()
    mia.get_by_role("link", name="Labellers").click()
    mia.fill("[name=name]", "Guest")
    mia.get_by_role("button", name="Invite").click()
    guest.goto(link := mia.input_value("#invitation"))
    guest.get_by_role("button", name="Continue as Guest").click()
    expect(guest.locator("#labeller")).to_contain_text("Guest")
    (session,) = guest.context.cookies()
    assert (session["secure"], session["httpOnly"], session["path"]) == (True, True, "/weave")
    correct(guest, "Economy", "Spam")
    assert served(mia, "Economy") == ["Spam"]
    mia.locator("#labellers li", has_text="Guest").get_by_role("button", name="Revoke").click()
    expect(mia.get_by_role("button", name="Restore")).to_be_visible()
    assert served(mia, "Economy") == ["Economía"]
    save(guest)
    expect(guest.get_by_role("alert")).to_contain_text("revoked")
    assert guest.goto(link).status == 404
    logged = site.log.read_text()
    assert link.partition("=")[2] not in logged
    assert "/weave/label/revoke" in {json.loads(line)["path"] for line in logged.splitlines()}


def test_an_answer_outlasts_signing_out_and_is_not_saved_under_another_name(visitor, site):
    first = visitor("Ana")
    first.goto("label?from=en&to=es&title=Culture")
    first.locator("#answers input").first.fill("Costumbres")
    second = first.context.new_page()
    second.goto("label")
    second.get_by_role("button", name="Sign out").click()
    expect(second.get_by_role("link", name="Sign in with Wikimedia")).to_be_visible()
    save(first)
    expect(first.get_by_role("alert")).to_contain_text("no longer signed in")
    sign_in(second, "Ben")
    save(first)
    expect(first.get_by_role("alert")).to_contain_text("Ben has signed in")
    assert answers_to(site, "Culture") == []
    save(first)
    assert answers_to(site, "Culture") == [("Ben", "Costumbres")]


def test_correct_shows_the_earlier_answer_even_after_a_renaming(visitor, site):
    correct(visitor("Ana"), "Awards", "Galardones")
    page = visitor()
    page.goto("title?lang=en&title=Awards&to=es")
    page.locator(".card.chosen").get_by_role("link", name="Correct").click()
    sign_in(page, "Ana Renamed")
    expect(page.locator("#answers input").first).to_have_value("Galardones")
    page.locator("#answers input").last.fill("Honores")
    save(page)
    assert served(page, "Awards") == ["Galardones", "Honores"]


def test_a_double_click_stores_once_and_back_brings_no_hidden_guess(visitor, site):
    page = visitor("Ben")
    page.goto("label?from=en&to=de")
    page.get_by_text("Show the model’s guesses").click()
    page.locator("#guesses input").first.check()
    page.get_by_role("button", name="Save").dblclick()
    expect(page.locator("#answered")).to_have_text("1")
    assert len(site.store.history(("en", "de"))) == 1
    page.get_by_text("Show the model’s guesses").click()
    page.locator("#guesses input").first.check()
    page.get_by_role("link", name="Disagreements").click()
    page.go_back()
    page.evaluate("document.getElementById('guesses').open = false")
    page.locator("#answers input").first.fill("Getippt")
    save(page)
    assert site.store.history(("en", "de"))[-1].target_titles == ("Getippt",)


def test_a_blocked_account_and_a_forged_return_are_refused(visitor):
    page = visitor("Blocked")
    expect(page.get_by_role("alert")).to_contain_text("blocked")
    assert page.goto("label/oauth?code=a&state=b").status == 400
    assert "wikiweave_session" not in [cookie["name"] for cookie in page.context.cookies()]


def test_every_page_stays_under_the_prefix_and_the_workers_add_up_their_metrics(visitor):
    page = visitor("Mia")
    for path in (
        "",
        "?q=Orn",
        "compare?article=Lake+Orn&from=en&to=es",
        "label/labellers",
        "nowhere",
    ):
        page.goto(path)
        assert set(re.findall(r'(?:href|action|src)="(/[^/"]*)', page.content())) == {"/weave"}
    assert page.goto("label/").url.endswith("/weave/label")
    for _ in range(20):
        page.request.get("api/v1/languages")
    counted = 'wikiweave_requests_total{method="GET",route="/api/v1/languages",status="200"} 20.0'
    assert counted in page.request.get("metrics").text()
