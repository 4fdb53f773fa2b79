import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_from_not_attempted_through_a_named_mistake_to_a_pass(open_notebook):
    notebook = open_notebook("01_sigmoid.ipynb")
    page = notebook.page

    def answer(body):
        page.locator(".cm-content", has_text="def sigmoid(z)").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(f"def sigmoid(z): return {body}")
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")

    notebook.command("notebook:run-all-cells")
    expect(page.locator(".logreg-waiting")).to_contain_text("sigmoid is not attempted yet")
    page.locator(".logreg-waiting").scroll_into_view_if_needed()

    answer("1 / (1 + np.exp(z))")
    expect(page.locator(".logreg-fail")).to_contain_text("The curve is mirrored")

    answer("float('<b>bold</b> $x$')")
    expect(page.locator(".logreg-fail")).to_contain_text("<b>bold</b> $x$")

    answer("1 / (1 + np.exp(-z))")
    expect(page.locator(".logreg-pass")).to_contain_text("sigmoid passes all")
