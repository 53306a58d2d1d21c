import shutil

import pytest
from conftest import missing
from playwright.sync_api import expect, sync_playwright
from showing import AWKWARD, EXAMPLES, awkward_rows

from pyvs import report
from pyvs.cli import main


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        missing("there is no chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def allergy(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "allergy.html"
    assert main(["report", str(EXAMPLES / "allergy.csv"), "-o", str(path)]) == 0
    return path.as_uri()


@pytest.fixture
def page(browser):
    """A page that must raise no error, and ask for nothing but the report itself."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request))
    yield page
    page.close()
    assert not faults


def at(page, heading):
    expect(page.locator("h2:visible")).to_contain_text(heading)


def test_buttons_keys_and_the_plot_step_through_the_rows(page, allergy):
    page.goto(allergy)
    at(page, "Before any row")
    page.keyboard.press("ArrowLeft")
    at(page, "Before any row")
    page.get_by_role("button", name="Next").click()
    at(page, "Row 1 is positive")
    page.keyboard.press("ArrowRight")
    at(page, "Row 2 is negative 14 hypotheses fit")
    expect(page.locator(".plot [aria-current]")).to_have_attribute("href", "#row-2")
    expect(page.locator("svg:visible")).to_contain_text("meal = breakfast")
    assert page.locator("del:visible").all_inner_texts()[0] == "place = Demarco"
    page.get_by_role("button", name="Back").click()
    at(page, "Row 1")
    page.get_by_title("3 hypotheses fit").click()
    at(page, "Row 3")
    page.reload()
    at(page, "Row 3")
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    at(page, "converged")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


def test_every_step_shows_on_request_on_paper_and_without_the_script(browser, page, allergy):
    page.goto(allergy)
    for count in 7, 1:
        page.get_by_role("button", name="All steps").click()
        expect(page.locator("h2:visible")).to_have_count(count)
    page.emulate_media(media="print")
    expect(page.locator("h2:visible")).to_have_count(7)
    expect(page.locator("svg:visible")).to_have_count(7)
    expect(page.locator("button:visible")).to_have_count(0)
    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        plain.goto(allergy)
        assert plain.locator("h2:visible").count() == 7


@pytest.mark.parametrize(("width", "height"), [(360, 740), (1280, 720), (1920, 1080)])
def test_each_step_fits_the_screen_and_is_legible(page, allergy, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(allergy)
    for _ in range(7):
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        picture = page.locator("svg:visible")
        box = picture.bounding_box()
        assert box["width"] / int(picture.get_attribute("width")) > 0.65
        assert width < 900 or box["y"] + box["height"] <= height
        page.keyboard.press("ArrowRight")


def test_values_show_as_typed_and_stay_in_their_boxes(page, tmp_path):
    path = tmp_path / "report.html"
    report(awkward_rows(), path, engine="python", positive="<u>", source="<s>.csv")
    page.goto(path.as_uri() + "#row-1")
    assert page.title() == "The version space of <i> = <u>"
    assert page.locator("header p").first.inner_text().startswith("<s>.csv")
    assert page.locator(".instance:visible dd").all_inner_texts() == [*AWKWARD, "<u>"]
    drawn = page.locator("svg:visible").text_content()
    assert all(f"{text} column = {text}" in drawn for text in AWKWARD)
    assert page.locator("script, u, s").count() == 1
    overflowing = """lines => lines.filter(line =>
        line.getBBox().width > line.parentNode.querySelector("rect").width.baseVal.value)"""
    assert page.locator("svg:visible text").evaluate_all(overflowing) == []


def test_the_picker_changes_class(page, tmp_path):
    rows = [
        {"legs": legs, "kind": kind}
        for legs, kind in [("two", "bird"), ("four", "cat"), ("none", "fish")]
    ]
    report(rows, tmp_path / "report.html", engine="python")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("h1:visible")).to_have_text("kind = bird")
    page.get_by_role("link", name="cat").click()
    page.keyboard.press("End")
    expect(page.locator("h1:visible")).to_have_text("kind = cat")
    expect(page.locator(".concept:visible")).to_have_text("legs = four")
