import shutil

import pytest
from command_line import EXAMPLES
from conftest import missing
from playwright.sync_api import expect, sync_playwright
from showing import AWKWARD, LONG, awkward_rows

from pyvs import Hypothesis, report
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
    drawn = " ".join(page.locator("svg:visible text").all_text_contents())
    assert all(str(Hypothesis({f"{text} column": text})) in drawn for text in AWKWARD)
    assert page.locator("script, u, s").count() == 1
    overflowing = """lines => lines.filter(line =>
        line.getBBox().width > line.parentNode.querySelector("rect").width.baseVal.value)"""
    assert page.locator("svg:visible text").evaluate_all(overflowing) == []


@pytest.fixture(scope="module")
def animals(tmp_path_factory):
    pairs = [("two", "bird"), ("four", "cat"), ("none", "fish")]
    path = tmp_path_factory.mktemp("report") / "animals.html"
    report([{"legs": legs, "kind": kind} for legs, kind in pairs], path, engine="python")
    return path.as_uri()


def showing(page, kind, heading):
    expect(page.locator("h1:visible")).to_have_text(f"kind = {kind}")
    at(page, heading)


def test_back_and_forward_undo_and_redo_a_choice_of_class(page, animals):
    page.goto(animals)
    page.get_by_role("link", name="cat").click()
    page.keyboard.press("End")
    expect(page.locator(".concept:visible")).to_have_text("legs = four")
    page.get_by_role("link", name="fish").click()
    showing(page, "fish", "Before any row")
    page.go_back()
    showing(page, "cat", "converged")
    page.go_back()
    showing(page, "bird", "Before any row")
    page.go_forward()
    showing(page, "cat", "converged")


def test_links_lead_to_a_step_of_the_class_on_show_or_say_that_there_is_none(page, animals):
    for anchor, kind, heading, found in [
        ("#row-2", "bird", "Row 2", True),
        ("#class-3-row-1", "fish", "Row 1", True),
        ("#verdict", "fish", "converged", True),
        ("#class-2-row-9", "cat", "Before any row", False),
        ("#row-3", "cat", "Row 3", True),
    ]:
        page.goto(animals + anchor)
        showing(page, kind, heading)
        expect(page.get_by_text(f"no step {anchor}")).to_be_visible(visible=not found)


def test_all_steps_and_paper_hold_the_chosen_class_alone(page, animals):
    page.goto(animals + "?quiz#class-2-start")
    page.emulate_media(media="print")
    assert page.locator("h1:visible").all_inner_texts() == ["kind = cat"]
    expect(page.locator("svg:visible")).to_have_count(5)
    expect(page.locator("form:visible")).to_have_count(0)
    assert 0 < page.pdf().count(b"/Type /Page\n") <= 3
    page.emulate_media(media="screen")
    page.get_by_role("button", name="All steps").click()
    expect(page.locator("h2:visible")).to_have_count(5)


def test_among_all_steps_next_goes_on_from_the_one_being_read(page, allergy):
    page.goto(allergy)
    page.get_by_role("button", name="All steps").click()
    page.locator("section", has_text="Row 3 is").evaluate("step => step.scrollIntoView()")
    for anchor in "#row-4", "#row-5", "#verdict":
        page.get_by_role("button", name="Next").click()
        assert page.url.endswith(anchor)
    expect(page.locator("h2", has_text="converged")).to_be_in_viewport()


def test_the_quiz_hides_each_answer_until_it_is_checked(page, allergy):
    page.goto(allergy + "#row-3")
    page.get_by_role("button", name="Quiz").click()
    expect(page.locator(":is(svg, .size, .reason, .change):visible")).to_have_count(0)
    expect(page.get_by_title("3 hypotheses fit")).to_have_count(0)
    general, specific = page.locator("fieldset:visible").all()
    asked = ["cost = cheap", "meal = breakfast", "place = Almada"]
    assert general.locator("label").all_inner_texts() == [f"{h} " for h in asked]
    general.get_by_label("place = Almada").check()
    general.get_by_label("meal = breakfast").check()
    specific.get_by_label("place = Almada and cost = cheap").check()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("3 of 5 right here; 3 of 5 so far.")
    assert general.locator(".wrong .reason").all_inner_texts() == [
        "In: it covers this positive already.",
        "Out: it misses this positive.",
    ]
    at(page, "Row 3 is positive 3 hypotheses fit")
    expect(page.locator("svg:visible")).to_have_count(1)

    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_have_text("9 of 11 right here; 12 of 16 so far.")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("svg:visible")).to_have_count(0)
    page.get_by_role("button", name="Quiz").click()
    expect(page.locator("svg:visible")).to_have_count(1)
    expect(page.locator("form:visible")).to_have_count(0)


SMALLEST = """texts => Math.min(...texts.map(text =>
    text.getScreenCTM().a * text.getAttribute("font-size")))"""
COVERED = """controls => {
    scrollTo(0, document.body.scrollHeight);
    const a = controls.getBoundingClientRect();
    return [...document.querySelectorAll("section :is(p, td, li, svg)")].some(part => {
        const b = part.getBoundingClientRect();
        return b.left < a.right && a.left < b.right && b.top < a.bottom && a.top < b.bottom;
    });
}"""


@pytest.mark.parametrize(
    ("table", "options"),
    [
        *((LONG / name, {}) for name in ("long_similar_values.csv", "long_values.csv")),
        (LONG / "long_chinese.csv", {"positive": "是"}),
        (EXAMPLES / "playtennis.csv", {}),
        (EXAMPLES / "rectangles.csv", {"numeric": ["x", "y"]}),
    ],
    ids=lambda value: getattr(value, "stem", ""),
)
def test_nothing_is_tiny_covered_or_out_of_view(page, tmp_path, table, options):
    report(table, tmp_path / "report.html", engine="python", **options)
    page.goto((tmp_path / "report.html").as_uri())
    for width, height in (390, 844), (1280, 720):
        page.set_viewport_size({"width": width, "height": height})
        page.keyboard.press("Home")
        for _ in range(page.locator("section").count()):
            assert page.locator("svg:visible text").evaluate_all(SMALLEST) >= 9.5
            hidden = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).length"
            assert not page.locator("html, .scroll, .picture").evaluate_all(hidden)
            assert not page.locator(".controls").evaluate(COVERED)
            page.keyboard.press("ArrowRight")
