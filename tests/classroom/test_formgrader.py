"""Marking in formgrader, in a real browser, with grading run again while it is open."""

from tests.browser.conftest import browser, page  # noqa: F401
from tests.browser.jupyter import serving
from tests.classroom.classes import FULL, LESSON, WRITTEN, WRONG, rewritten, solved
from tests.support import run


def test_a_mark_and_a_comment_reach_the_feedback(klass, page, tmp_path):  # noqa: F811
    from playwright.sync_api import expect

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
