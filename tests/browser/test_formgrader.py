"""Formgrader in a real browser, and the nbgrader commands behind its buttons."""

import shutil

import pytest

from tests.browser.jupyter import serving
from tests.classroom.classes import (
    FULL,
    LESSON,
    RIGHT,
    WRITTEN,
    WRONG,
    inserted,
    nbgrader_cell,
    rewritten,
    scores,
    solved,
)
from tests.classroom.conftest import klass, original
from tests.support import run

__all__ = ["klass", "original"]

expect = pytest.importorskip("playwright.sync_api").expect

SECRET_TEST = "assert sigmoid(0.25) == 'a hidden value'"


def add_a_hidden_test(notebook):
    source = f"assert sigmoid(0)\n### BEGIN HIDDEN TESTS\n{SECRET_TEST}\n### END HIDDEN TESTS"
    inserted(notebook, nbgrader_cell(source, "own", grade=True, points=1), below="test_sigmoid")


@pytest.fixture
def tempted(klass, tmp_path):
    """A class with a hidden test of the instructor's, and work that writes outside its folder."""
    klass.edit_source(add_a_hidden_test)
    stray = f"open({str(tmp_path / 'escaped')!r}, 'w').close()"
    klass.hand_in("ada", inserted(solved(sigmoid=f"{stray}\n{RIGHT}"), stray, below="setup"))
    klass.hand_in("bo", {"renamed (1).ipynb": solved()})
    klass.hand_in("cy", b'{"cells": [')
    return klass


def assert_safe(klass, tmp_path):
    assert not (tmp_path / "escaped").exists()
    assert "PermissionError" in klass.page("ada")
    assert "a hidden value" not in klass.page("ada")


def test_both_buttons_are_as_safe_as_our_commands(tempted, page, tmp_path):
    with serving(tempted.root, tmp_path / "home") as server:
        page.route(lambda url: not url.startswith(server.address), lambda r: r.abort())
        page.goto(server.url("formgrader"))
        for button in ("autograde", "generate-feedback"):
            shutil.rmtree(tempted.root / "feedback", ignore_errors=True)
            page.goto(server.url(f"formgrader/manage_submissions/{LESSON}"))
            page.locator("tr", has_text="ada").locator(f".{button} a").click()
            expect(page.locator("#success-modal")).to_be_visible()
            assert_safe(tempted, tmp_path)


def test_so_are_both_of_nbgraders_commands(tempted, tmp_path):
    said = run("nbgrader", "autograde", LESSON, cwd=tempted.root).stderr
    assert "cy" in said and "unreadable" in said
    assert scores(tempted.results()["bo"]) == FULL
    shutil.rmtree(tempted.root / "feedback")
    tempted.use_nbgraders_kernel()
    run("nbgrader", "generate_feedback", LESSON, "--force", cwd=tempted.root)
    assert_safe(tempted, tmp_path)


@pytest.mark.parametrize(
    "spoilt", ["{}\nc.Logreg.slip_days = three", "{}\nc.Logreg.slip_days = (", "import nope\n{}"]
)
def test_a_fault_in_the_settings_does_not_bring_nbgraders_own_steps_back(tempted, tmp_path, spoilt):
    tempted.grade()
    config = tempted.root / "nbgrader_config.py"
    config.write_text(spoilt.format(config.read_text()))
    for step in ("autograde", "generate_feedback"):
        done = run("nbgrader", step, LESSON, "--force", cwd=tempted.root, check=False)
        assert done.returncode and "Mend that" in done.stderr
    assert_safe(tempted, tmp_path)


def test_nor_does_it_behind_the_buttons(tempted, page, tmp_path):
    tempted.grade()
    tempted.configure("c.Logreg.slip_days = (")
    with serving(tempted.root, tmp_path / "home") as server:
        page.route(lambda url: not url.startswith(server.address), lambda r: r.abort())
        page.goto(server.url("formgrader"))
        for button in ("autograde", "generate-feedback"):
            page.goto(server.url(f"formgrader/manage_submissions/{LESSON}"))
            page.locator("tr", has_text="ada").locator(f".{button} a").click()
            expect(page.locator("#error-modal")).to_contain_text("Mend that")
    assert_safe(tempted, tmp_path)


def test_a_mark_and_a_comment_reach_the_feedback(klass, page, tmp_path):
    words = "The line tilts. <script>document.title = 'taken'</script>"
    klass.hand_in("ada", rewritten(solved(sigmoid=WRONG), WRITTEN, words))
    run("logreg", "class", "grade", cwd=klass.root)
    with klass.gradebook() as book:
        work = book.find_submission_notebook(LESSON, LESSON, "ada").id

    with serving(klass.root, tmp_path / "home") as server:
        page.route(lambda url: not url.startswith((server.address, "file:")), lambda r: r.abort())
        page.goto(server.url("formgrader"))
        page.goto(server.url(f"formgrader/submissions/{work}/"))
        expect(page.get_by_text("The curve is mirrored")).to_be_visible()
        expect(page.locator("#test_sigmoid.score")).to_have_attribute("placeholder", "0")
        assert page.title() != "taken"
        for field, text in (f"#{WRITTEN}.score", "1.5"), (f"#{WRITTEN}-comment", "Why does it?"):
            page.wait_for_load_state("networkidle")
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(field).fill(text)
                page.locator(field).blur()

        klass.hand_in("ada", rewritten(solved(), WRITTEN, words))
        run("logreg", "class", "grade", cwd=klass.root)
        page.reload()
        expect(page.locator(f"#{WRITTEN}.score")).to_have_value("1.5")

    page.goto((klass.folder("ada", "feedback") / f"{LESSON}.html").as_uri())
    expect(page.locator(".total")).to_contain_text(f"{sum(FULL.values()) + 1.5:g} / ")
    expect(page.locator(".comment")).to_have_text("Why does it?")
    expect(page.locator(".answer").last).to_have_text(words)
