from contextlib import ExitStack

import pytest

from tests.programs import need, need_module

PATIENCE = 60_000


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=need("chromium"))


@pytest.fixture
def visit(browser):
    errors = []

    def visit(url, width=1024, height=768, script="", **device):
        context = contexts.enter_context(browser.new_context(viewport={"width": width, "height": height}, **device))
        context.set_default_timeout(PATIENCE)
        context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    with ExitStack() as contexts:
        yield visit
    assert errors == []


@pytest.fixture(scope="session")
def barriers():
    """What axe finds on a page, and whether the page is wider than its screen."""
    need_module("axe_playwright_python")
    from axe_playwright_python.sync_playwright import Axe

    def barriers(page):
        was_online = not page.locator("body.offline").count()
        found = [(v["id"], v["nodes"][0]["html"][:120]) for v in Axe().run(page).response["violations"]]
        # On a slow machine axe holds the page up for so long that it takes the table for lost.
        page.wait_for_timeout(50)
        if was_online:
            page.locator("body.offline").wait_for(state="detached")
        return found + ["too wide"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")

    return barriers
