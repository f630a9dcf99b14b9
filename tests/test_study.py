"""The human study. Every rating here is made up by the test, and none reaches a result."""

import csv
import html
import io
import shutil
import subprocess
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reword.errors import RewordError
from reword.report.study_table import study_table
from reword.report.table import to_markdown
from reword.study.export import write_export
from reword.study.key import CHECKS, CRITERIA, Key
from reword.study.sheets import Response, read_responses
from reword.study.summary import krippendorff_alpha, summarize
from reword.study.tasks import StudySettings, draw_tasks

SYSTEMS = ["cgmh", "upsa", "pup"]
AWKWARD = ["=1+1", "<b>hi</b>", '</script> "a", ${task} café 🙂']


def draw(sources, seed=0, most=300):
    outputs = {
        system: {source: f"{source} {n}" for source in sources} for n, system in enumerate(SYSTEMS)
    }
    settings = StudySettings(dataset="d", systems=SYSTEMS, sources=most, raters=3)
    return draw_tasks(outputs, "Quora", settings, seed)


KEY = draw(AWKWARD)
FIRST, SECOND, _ = KEY.tasks
HEADER = ",".join(["task", "rater", *KEY.rating_columns])
TWOS = ",2" * 12


def read(folder, **sheets):
    for name, text in sheets.items():
        (folder / f"{name}.csv").write_text(text)
    return read_responses(folder, KEY)


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def test_tasks_are_shuffled_and_each_has_one_check():
    key = draw([f"Question {n} about topic{n}?" for n in range(400)])
    tasks = list(key.tasks.values())
    assert len({task.source for task in tasks}) == 300
    kinds = Counter(name for task in tasks for name in task.candidates)
    assert kinds == dict.fromkeys(SYSTEMS, 300) | dict.fromkeys(CHECKS, 100)
    assert min(Counter(list(task.candidates).index("pup") for task in tasks).values()) > 50
    for task in tasks:
        assert task.candidates["upsa"] == f"{task.source} 1"
        assert task.candidates.get("check:diversity", task.source) == task.source
        assert task.source not in map(task.candidates.get, ("check:similarity", "check:fluency"))


def test_an_export_is_named_for_its_content():
    assert draw(AWKWARD) == KEY
    assert draw(AWKWARD, seed=1).export != KEY.export != draw([*AWKWARD, "more"]).export


def test_raters_files_name_no_system_and_keep_sentences_as_text(tmp_path):
    write_export(KEY, tmp_path)
    for path in tmp_path.iterdir():
        assert not [name for name in (*SYSTEMS, *CHECKS) if name in path.read_text().lower()]
    assert {row["source"] for row in table(tmp_path / "sheet.csv")} == {"'=1+1", *AWKWARD[1:]}
    batch = [row["source"] for row in table(tmp_path / "mturk_batch.csv")]
    assert set(map(html.unescape, batch)) == set(AWKWARD)
    assert all(cell.isascii() and not set(cell) & set("<=$") for cell in batch)


def test_exporting_again_keeps_what_was_typed_into_the_sheet(tmp_path):
    (tmp_path / "sheet.csv").write_text("typed")
    write_export(KEY, tmp_path)
    assert (tmp_path / "sheet.csv").read_text() == "typed"


def test_a_key_comes_back_in_its_order(tmp_path):
    KEY.write(tmp_path / "key.json")
    loaded = Key.load(tmp_path / "key.json")
    assert [list(t.candidates) for t in loaded.tasks.values()] == [
        list(t.candidates) for t in KEY.tasks.values()
    ]


@given(
    separator=st.sampled_from(",;\t"),
    rating=st.sampled_from(["2", "2.0", '"2,0"', " 2 ", "'2", "2E+00"]),
    title=st.sampled_from(["", "My ratings\n\n"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252"]),
    case=st.sampled_from([str.upper, str.title, str]),
)
def test_a_sheet_reads_the_same_however_it_was_saved(
    tmp_path_factory, separator, rating, title, ending, encoding, case
):
    rows = [
        ["source", *HEADER.split(",")],
        ["café", FIRST, "Kim", *[rating] * 12],
        [""] * 15,
        ["unrated", SECOND, *[""] * 13],
    ]
    text = title + "".join(case(separator.join(row)) + "\n" for row in rows)
    folder = tmp_path_factory.mktemp("returned")
    (folder / "sheet.csv").write_bytes(text.replace("\n", ending).encode(encoding))
    (folder / ".DS_Store").write_bytes(b"\0")
    assert read(folder) == [Response(FIRST, "kim", [2] * 12)]


@pytest.fixture
def filled(tmp_path):
    """The exported sheet, rated by someone who gave their name once."""
    write_export(KEY, tmp_path)
    sheet = pd.read_csv(tmp_path / "sheet.csv").assign(**dict.fromkeys(KEY.rating_columns, 4))
    (tmp_path / "returned").mkdir()
    return sheet.assign(rater=["Kim", None, None])


def test_a_workbook_is_read(filled, tmp_path):
    filled.to_excel(tmp_path / "returned/kim.xlsx", index=False, startrow=2)
    assert read(tmp_path / "returned") == [Response(task, "kim", [4] * 12) for task in KEY.tasks]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_sheet_survives_libreoffice(filled, tmp_path):
    filled.to_csv(tmp_path / "kim.csv", index=False, encoding="utf-8-sig")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--convert-to", "ods", "--outdir", "returned", "kim.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert len(read(tmp_path / "returned")) == 3
    saved = pd.read_excel(tmp_path / "returned/kim.ods", engine="calamine")
    assert any(str(source).endswith("=1+1") for source in saved["source"])


def test_mechanical_turks_results_are_read_without_rejected_work(tmp_path):
    answers = [f"Answer.{column}" for column in sorted(KEY.rating_columns)]
    header = ",".join(["HITId", "WorkerId", "AssignmentStatus", "Input.task", *answers, "Approve"])
    values = ",1" * 4 + ",2" * 4 + ",3" * 4
    text = f"{header}\nH,W1,Submitted,{FIRST}{values}\nH,W2,Rejected,{FIRST}{values}\n"
    assert read(tmp_path, batch=text) == [Response(FIRST, "w1", [3, 2, 1] * 4)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{SECOND},kim,6{TWOS[2:]}", "similarity_1 is '6'"),
        (f"{SECOND},kim,2.5{TWOS[2:]}", "similarity_1 is '2.5'"),
        (f"{SECOND},kim{TWOS[2:]}", "diversity_4 is empty"),
        (f"{FIRST},KIM{TWOS}", rf"kim has rated {FIRST} already, in .*a\.csv, row 2"),
        (f"x00000000-001,kim{TWOS}", "this is from export x00000000"),
        (f"{KEY.export}-999,kim{TWOS}", "has no task"),
        (f"{SECOND},{TWOS}", "name is missing"),
        (f"{SECOND},zo\ufffd{TWOS}", "name is garbled"),
    ],
)
def test_a_bad_row_is_named_by_file_and_row(tmp_path, line, message):
    with pytest.raises(RewordError, match=rf"b\.csv, row 3: .*{message}"):
        read(tmp_path, a=f"{HEADER}\n{FIRST},kim{TWOS}\n", b=f"{HEADER}\n\n{line}\n")


def test_rows_are_counted_as_a_spreadsheet_shows_them(tmp_path):
    with pytest.raises(RewordError, match="row 3: similarity_1"):
        read(tmp_path, a=f'{HEADER},comment\n{FIRST},k{TWOS},"a\nb"\n{SECOND},k,9{TWOS[2:]}\n')


@pytest.mark.parametrize("name", ["notes.txt", "broken.xlsx"])
def test_a_file_that_is_no_sheet_is_named(tmp_path, name):
    (tmp_path / name).write_text("hello")
    with pytest.raises(RewordError, match=name):
        read(tmp_path)


def respond(task, rater, check, **by_system):
    """Ratings of 5 for the check, except `check` on the criterion that it tests."""
    ratings = [
        by_system.get(name) or (check if CHECKS[name] == criterion else 5)
        for name in KEY.tasks[task].candidates
        for criterion in CRITERIA
    ]
    return Response(task, rater, ratings)


def test_a_missed_check_discards_that_raters_ratings_of_that_source_alone():
    responses = [
        respond(FIRST, "a", 2, cgmh=1, upsa=3, pup=5),
        respond(FIRST, "b", 1, cgmh=1, upsa=3, pup=5),
        respond(SECOND, "a", 3, cgmh=5, upsa=5, pup=1),
        respond(SECOND, "b", 2, cgmh=2, upsa=3, pup=4),
    ]
    summary = summarize(responses, KEY, is_current=False)
    assert (summary.asked, summary.returned, summary.discarded, summary.sources) == (9, 4, 1, 2)
    assert summary.agreement == dict.fromkeys(CRITERIA, 1)
    text = to_markdown(study_table(summary))
    assert "| Collected here | Quora | PUP | 4.50 ±0.50 | 4.50 ±0.50 | 4.50 ±0.50 |" in text
    assert "| Collected here | Quora | UPSA | 3.00 ±0.00 |" in text
    assert "earlier export" in text


def test_with_every_response_discarded_the_table_has_no_row_of_ours():
    summary = summarize([respond(FIRST, "a", 5, cgmh=1, upsa=1, pup=1)], KEY, is_current=True)
    text = to_markdown(study_table(summary))
    assert "Collected here" not in text
    assert "above 2: 1." in text


def test_without_ratings_the_table_says_so_and_only_quotes():
    empty = study_table(None)
    assert {row["Ratings"] for row in empty.rows} == {"Quoted from the paper"}
    assert empty.notes[0].startswith("No ratings have been collected")


@given(st.lists(st.lists(st.integers(1, 5), max_size=4), max_size=8))
def test_alpha_is_one_minus_observed_over_expected_disagreement(units):
    paired = [unit for unit in units if len(unit) > 1]
    values = [value for unit in paired for value in unit]

    def disagreement(ratings):
        return sum((a - b) ** 2 for a in ratings for b in ratings) / (len(ratings) - 1)

    if len(set(values)) < 2:
        assert krippendorff_alpha(units) is None
    else:
        expected = 1 - sum(map(disagreement, paired)) / disagreement(values)
        assert krippendorff_alpha(units) == pytest.approx(expected)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def rate(page, ratings):
    for column, value in zip(KEY.rating_columns, ratings, strict=False):
        page.check(f"[name={column}][value='{value}']")


def test_the_page_works_offline_keeps_work_on_a_reload_and_its_download_imports(browser, tmp_path):
    write_export(KEY, tmp_path)
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "rate.html").as_uri())
    page.fill("#rater", '=Kim, "K"')
    ratings = [1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 1, 2]
    for number, task in enumerate(KEY.tasks.values()):
        sentences = page.locator(".sentence").all_text_contents()
        assert sentences == [task.source, *task.candidates.values()]
        if number < 2:
            rate(page, ratings[: 12 - 7 * number])
            page.click("#next")
    page.click("#unfinished")
    page.reload()
    assert page.locator(":checked").count() == 5
    assert page.inner_text("#position") == "2 of 3"
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "returned" / download.value.suggested_filename)
    assert read(tmp_path / "returned") == [Response(FIRST, '\'=kim, "k"', ratings)]
    assert not page.inner_text("#warning")


def test_the_mturk_template_shows_its_batch_as_text(browser, tmp_path):
    write_export(KEY, tmp_path)
    page = browser.new_page()
    for row in table(tmp_path / "mturk_batch.csv"):
        markup = (tmp_path / "mturk_template.html").read_text()
        for column, cell in row.items():
            markup = markup.replace(f"${{{column}}}", cell)
        page.set_content(f"<form>{markup}</form>")
        task = KEY.tasks[row["task"]]
        assert page.locator(".sentence").all_text_contents() == [
            task.source,
            *task.candidates.values(),
        ]
    rate(page, [3] * 12)
    answers = page.evaluate("Object.fromEntries(new FormData(document.forms[0]))")
    assert answers == dict.fromkeys(KEY.rating_columns, "3")
