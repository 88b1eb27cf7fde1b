"""The page, as Chromium shows it."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select

from poracle_py import PoracleError, Report, Verdict
from poracle_py.reports.html import render_html, write_html
from poracle_py.reports.html.diffs import show_diff
from poracle_py.reports.html.highlighting import tokenise
from poracle_py.reports.model import Behaviour, Contrast, PatchResult, SourceLine

SAMPLE = Report.load(Path(__file__).parent / "samples" / "report-1.json")
MARKUP = "\"'></script></style></title></details><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}&lt;"
OFFLINE = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    program, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (program and driver):
        pytest.skip("chromium and chromedriver are not on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for flag in (*OFFLINE.split(), *as_root, f"--user-data-dir={tmp_path_factory.mktemp('profile')}"):
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    # Given the driver's path, selenium does not start its manager, which downloads and reports usage.
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as started:
        yield started


@pytest.fixture
def show(browser, tmp_path):
    def open_page(report):
        write_html(report, tmp_path / "report.html")
        browser.get((tmp_path / "report.html").as_uri())
        return browser

    yield open_page
    assert browser.get_log("browser") == []


def texts(page, selector):
    return page.execute_script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)


def listed(page):
    return texts(page, ".patch:not([hidden]) .id")


def press(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def changed(model, **fields):
    return model.model_copy(update=fields)


def ranked(count):
    """A report with this many patches left, in three groups, whose ranks run against their names."""
    survivor = SAMPLE.patch("mean-of-middle-two.diff")
    left = [
        changed(
            survivor,
            id=f"left-{number}",
            diff=survivor.diff.replace("% 2 == 0", f"% 2 == {number} * zero"),
            rank=count - number,
            score=number / count,
            score_reasons=["for: adds a guard"],
            group=1 + number % 3,
            behaviour=Behaviour(inputs=90, changed=7, like_original=number == 0),
            changed_lines=2,
            lines_not_run=[SourceLine(file="src/demo/Median.java", line=21, text="return")],
        )
        for number in range(count)
    ]
    contrast = Contrast(groups=(1, 2), harness="h", inputs={"values": [4, 5]}, outputs=([4.5], [5.0]))
    return changed(SAMPLE, patches=[SAMPLE.patch("always-average.diff"), *left], contrasts=[contrast])


def test_a_report_without_ranks_shows_witnesses_diffs_and_the_plot(show):
    page = show(SAMPLE)
    assert texts(page, "h1") == ["Demo1: 1 of 6 patches left"]
    assert listed(page)[:2] == ["mean-of-middle-two.diff", "always-average.diff"]
    assert texts(page, "#p2 .witness dd") == ["values=[0, 1, 1]", "1.0", "0.5 off by 0.5"]
    assert texts(page, "#p2 del") == ["        return sorted[middle];"]
    assert texts(page, "#p2 ins .k") == ["return", "double"]
    colours = {
        page.find_element("css selector", row).value_of_css_property("background-color") for row in ("ins", "del")
    }
    assert len(colours) == 2
    assert page.find_element("css selector", ".steps").get_attribute("d").endswith("V83.3H100")
    assert texts(page, "#groups, meter") == []


def test_ranks_groups_and_coverage_are_shown(show):
    page = show(ranked(4))
    assert listed(page) == ["left-3", "left-2", "left-1", "left-0", "always-average.diff"]
    assert texts(page, "#p1 .score")[0].strip() == "0.75"
    points = " ".join(texts(page, "#p1 .points li"))
    assert "for adds a guard" in points and "7 of 90 inputs" in points and "1 of 2 changed lines ran" in points
    assert [text.split()[0] for text in texts(page, "#p1 .cold")] == ["return"]
    assert "does what the original does" in texts(page, "#p4")[0]
    assert texts(page, "#contrasts dd") == ["values=[4, 5] h", "4.5", "5.0"]
    page.find_element("css selector", "[data-show-group='1']").click()
    assert listed(page) == ["left-3", "left-0"]
    page.find_element("link text", "left-1").click()
    assert page.switch_to.active_element.find_element("class name", "id").text == "left-1"


def test_a_drafted_run_names_its_suspects_and_shows_the_harness(show):
    report = ranked(2)
    suspect = changed(report.patches[1], verdict=Verdict.SUSPECT, witness=report.patches[0].witness)
    drafted = {"harness_source": "first\nsecond", "notes": ["Try `poracle draft`."]}
    page = show(changed(report, patches=[report.patches[2], suspect], **drafted))
    assert texts(page, "h1") == ["Demo1: 2 of 2 patches left, 1 of them suspect"]
    assert texts(page, "#groups .verdict") == ["suspect"]
    assert texts(page, "#draft [data-n='2']") == ["second"]
    assert texts(page, ".note code") == ["poracle draft"]
    assert texts(page, ".plot") == []


def test_a_thousand_patches_can_be_searched_and_filtered_from_the_keyboard(show):
    page = show(ranked(1000))
    press(page, "/", "== 737 ZERO")
    assert listed(page) == ["left-737"]
    press(page, Keys.ENTER, Keys.ENTER)
    assert texts(page, ".patch[open]:not([hidden]) .id") == ["left-737"]
    press(page, Keys.ESCAPE, "jjk")
    assert texts(page, "summary:focus .id") == ["left-736"]
    assert texts(page, "#shown") == ["1,001 of 1,001"]
    Select(page.find_element("id", "group")).select_by_value("first")
    assert listed(page) == ["left-999", "left-998", "left-997"]
    press(page, Keys.ESCAPE)
    page.find_element("css selector", "[value=survived]").click()
    assert listed(page) == ["always-average.diff"]


def test_markup_in_anything_from_users_stays_text(show):
    report = ranked(2)
    diff = f'--- a/{MARKUP}.java\n+++ b/{MARKUP}.java\n@@ -1,2 +1,2 @@\n {MARKUP}\n-s = "";\n+s = "{MARKUP}";\n'
    witness = changed(
        report.patches[0].witness, harness=MARKUP, inputs={MARKUP: MARKUP}, original=[MARKUP], patched=[MARKUP * 2]
    )
    common = {"id": MARKUP, "reason": MARKUP, "score_reasons": [MARKUP, f"for: {MARKUP}"], "witness": witness}
    common["notes"] = [f"`{MARKUP}`"]
    line = SourceLine(file=MARKUP, line=1, text=MARKUP)
    page = show(
        changed(
            report,
            bug=MARKUP,
            notes=[MARKUP],
            harness_file=MARKUP,
            harness_source=MARKUP,
            subject=changed(report.subject, origin=MARKUP, failing_tests=[MARKUP]),
            harnesses=[changed(report.harnesses[0], name=MARKUP)],
            contrasts=[changed(report.contrasts[0], harness=MARKUP, outputs=([MARKUP], [{"exception": MARKUP}]))],
            patches=[
                changed(patch, **common, diff=text, lines_not_run=[line])
                for patch, text in zip(report.patches, (MARKUP, diff, diff), strict=True)
            ],
        )
    )
    assert [len(texts(page, tag)) for tag in ("img", "script", "style", ".patch")] == [0, 1, 1, 3]
    assert page.title.startswith(MARKUP)
    assert texts(page, "#draft .diff") == texts(page, "#p1 .points code")[:1] == [MARKUP]
    assert listed(page) == [MARKUP] * 3
    assert texts(page, "#p1 .diff > *") == [f"{MARKUP}.java", MARKUP, 's = "";', f's = "{MARKUP}";']
    assert texts(page, "#p3 .diff") == texts(page, "#p3 .reason") == texts(page, ".note") == [MARKUP]
    assert texts(page, "#p3 .witness dd")[1] == '"\\' + MARKUP + '"'


def test_the_page_allows_no_other_script(show):
    page = show(SAMPLE)
    page.execute_script("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert page.execute_script("return typeof ran") == "undefined"
    assert "Content Security Policy" in page.get_log("browser")[0]["message"]


def test_it_fits_a_phone_and_follows_the_dark_setting(show):
    page = show(ranked(4))
    light = page.find_element("tag name", "body").value_of_css_property("background-color")
    phone = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    page.execute_cdp_cmd(
        "Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
    )
    assert page.execute_script("return document.documentElement.scrollWidth") <= 360
    assert page.find_element("tag name", "body").value_of_css_property("background-color") != light
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})


def test_hidden_characters_are_spelled_out():
    page = render_html(changed(SAMPLE, patches=[changed(SAMPLE.patches[0], id="a\u202eb\x00\ud800")]))
    assert r"a\u202eb\x00\ud800" in page and page.encode()


def test_a_report_without_a_run_has_no_plot():
    assert "over time" in render_html(SAMPLE)
    assert "over time" not in render_html(changed(SAMPLE, runs=None, harnesses=[]))
    assert "0 of 0 patches" in render_html(changed(SAMPLE, patches=[]))


def test_a_page_that_cannot_be_written_is_an_error(tmp_path):
    with pytest.raises(PoracleError, match="cannot be written"):
        write_html(SAMPLE, tmp_path)


def shown(diff):
    return show_diff(PatchResult(id="p", verdict=Verdict.INVALID, reason="", seconds=0, diff=diff))


def test_a_diff_looks_the_same_with_windows_line_ends():
    diff = SAMPLE.patches[0].diff
    assert shown(diff.replace("\n", "\r\n")) == shown(diff)


def test_a_comment_is_followed_across_lines_and_a_removed_line_is_no_header():
    diff = shown("--- a/A.java\n+++ b/A.java\n@@ -7,4 +7,3 @@\n  * if\n  */ if /*\n--- i; if\n */ int\n")
    assert diff.removed == 1
    assert "<del data-n=9><i class=c>-- i; if</i></del><div data-n=9><i class=c>*/</i> <i class=k>int</i>" in diff.rows
    assert diff.rows.count("<i class=k>if") == 1


def test_the_gist_is_the_first_code_that_really_changes():
    head = "+++ b/A.java\n@@ -1,2 +1,4 @@\n"
    assert shown(head + "-a();\n+import b;\n+// c\n+  a();\n+  d(  );\n").gist == "+ d( );"
    assert shown(head + "-a();\n-}\n+;\n").gist == "\N{MINUS SIGN} a();"


def test_a_huge_diff_is_cut_and_says_so():
    diff = shown("+++ b/A.java\n@@ -0,0 +1,5000 @@\n" + f"+{'a ' * 5000}\n" * 5000)
    assert (diff.added, diff.lines_left_out, diff.rows.count("<ins")) == (5000, 3000, 2000)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"/*\"'\\<&+- \ta1.@", "class", "import", '"""']), max_size=12).map("".join))
def test_colouring_never_changes_a_line(line):
    for in_comment in (False, True):
        assert "".join(text for _, text in tokenise(line, in_comment)[0]) == line
    rows = shown(f"+++ b/A.java\n@@ -1 +1 @@\n-x{line}y;\n+x{line}z;\n").rows
    assert Markup(rows).striptags() == " ".join(f"A.javax{line}y;x{line}z;".split())
