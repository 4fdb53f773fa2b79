"""Fixtures for tests in a real browser.

    def test_something(open_notebook):
        notebook = open_notebook("01_sigmoid.ipynb")  # or open_notebook(server.write("1 + 1"))
        notebook.run_all()
        expect(notebook.page.get_by_text("...")).to_be_visible()

The course folder and its server are shared by the tests of one module.
"""

import shutil

import pytest

from tests.browser.jupyter import PATIENCE, Notebook, serving
from tests.support import run


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright's event loop would upset tests that run notebooks.
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=PATIENCE * 1000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="module")
def course_folder(tmp_path_factory):
    """What a learner has after `logreg start`."""
    folder = tmp_path_factory.mktemp("learner") / "my-course"
    run("logreg", "start", folder, "--no-launch", cwd=folder.parent)
    return folder


@pytest.fixture(scope="module")
def server(browser, course_folder, tmp_path_factory):
    with serving(course_folder, tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


@pytest.fixture
def open_notebook(page, server):
    opened = []

    def open_notebook(name, app="lab"):
        opened.append(Notebook(page, server, name, app))
        return opened[-1]

    yield open_notebook
    if opened:
        opened[-1].stop_kernel()
