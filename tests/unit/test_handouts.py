"""A set's sheets, keys and questions, read back and compared with work by hand."""

import base64
import html
import io
import re
import subprocess
import zipfile
from decimal import ROUND_HALF_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest

from perceptron import train
from perceptron.i18n import use_language
from perceptron.jobs import finish
from perceptron.lab.assignments.class_list import Enrolled
from perceptron.marking.tables.checking import check_grids, grids_in
from perceptron.marking.tolerances import accepted
from perceptron.views.handouts.bundle import set_files
from perceptron.views.handouts.picture import picture
from perceptron.views.text.splitting import column_widths, parts_that_fit
from tests import students
from tests.assignments import ODD_NAMES, SETUPS, set_of, steps_of

BOX = r"\{1:NUMERICAL:=(-?[\d.]+):([\d.]+)\}"
ODD_LINK = (
    "#rule=multiclass&rows={1:NUMERICAL:=7}," + "W" * 60 + ",y;1,2,<b>;2,0,a}%23~;-1,1,키;end"
)
ODD_WORDS = {"title": "a/b ]]> {x} \x01 " + "M" * 90, "note": "[1] 100% <i>\n\n*two* ≥ ½ --"}
SIGMOID = set_of("#data=or&rule=sigmoid&rate=0.5", 120)


def files_of(made):
    files = finish(set_files(made))
    package = zipfile.ZipFile(io.BytesIO(files.pop("canvas.zip")))
    files |= {name: package.read(name) for name in package.namelist()}
    files["quiz"] = files[fromstring(files["imsmanifest.xml"]).find(".//{*}file").get("href")]
    return {name: content.decode() for name, content in files.items()}


def plain(markup):
    return html.unescape(re.sub("<[^>]+>", "", markup)).replace("−", "-")


def columns_in(markup):
    """The parts of a table, as one."""
    columns = {}
    for table in re.findall("<table.*?</table>", markup):
        rows = [re.findall("<t[hd][ >].*?</t[hd]>", row) for row in table.split("</tr>")[:-1]]
        columns |= {plain(name): list(map(plain, cells)) for name, *cells in zip(*rows)}
    return columns


def by_hand(variant, carried=None):
    """Each asked column's numbers, from a student who shares no arithmetic with the package."""
    run, steps = steps_of(variant.link)
    rows, found = students.work_through(run, steps, carried=carried), {}
    for column in (variant.exercise.columns[place] for place in variant.asked):
        kind, place = column.kind, sum(e.kind == column.kind for e, _cells in found.values())
        cells = []
        for row in rows:
            lists = {"hidden": row.hidden, "net": row.nets, "output": row.outputs}
            lists |= {"delta": row.deltas, "winner": [row.outputs.index(max(row.outputs))]}
            cells.append(column.weight.of(row.after) if column.weight else lists[kind][place] or 0)
        found[column.heading] = column, cells
    return {name: cells for name, (_column, cells) in found.items()}


@pytest.mark.parametrize("link", SETUPS)
def test_keys_and_questions_have_the_answers_of_work_by_hand(link):
    made = set_of(link)
    files = files_of(made)
    sheets, keys = (files[name].split("<section")[1:] for name in ("sheets.html", "keys.html"))
    category, *questions = fromstring(files["moodle.xml"].encode())
    items = fromstring(files["quiz"].encode()).findall(".//{*}section/{*}section/{*}item")
    assert category.get("type") == "category" and "<selection_number>1<" in files["quiz"]

    for variant, sheet, key, question, item in zip(
        made.variants, sheets, keys, questions, items, strict=True
    ):
        wanted, rounded = by_hand(variant), by_hand(variant, variant.decimals)
        unit = Fraction(1, 10**variant.decimals) if variant.decimals else 0
        blank, answered = columns_in(sheet), columns_in(key)
        boxes = columns_in(question.findtext("questiontext/text"))
        assert [*blank] == [*answered] == [*boxes] and [*blank][-len(wanted) :] == [*wanted]
        for name, values in wanted.items():
            assert set(blank[name]) == {""}
            for value, carried, text, box in zip(
                values, rounded[name], answered[name], boxes[name], strict=True
            ):
                answer, tolerance = map(Fraction, re.fullmatch(BOX, box).groups())
                assert abs(Fraction(text) - value) <= unit / 2 + 1e-12
                assert abs(answer - value) <= unit / 2 + 1e-12
                assert abs(answer - carried) <= tolerance + 1e-12
                assert tolerance <= 2 * unit + abs(carried - value) * 2 or tolerance <= 6 * unit

        asked = re.search(r"What is (.*) in the row of step", plain(item.findtext(".//{*}mattext")))
        low, high = (Fraction(item.findtext(f".//{{*}}var{each}")) for each in ("gte", "lte"))
        assert low <= wanted[asked[1]][-1] + 1e-12 and wanted[asked[1]][-1] - 1e-12 <= high
        assert high - low <= 12 * unit

        assert f"Variant {variant.number} " in sheet and f"Variant {variant.number} " in key
        assert ("Round to 4 decimals" if unit else "Work exactly") in sheet
        assert key.count("<figure>") == 2 and "<img" not in sheet and "Step 1" not in sheet
        feedback = (
            question.findtext("generalfeedback/text"),
            item.findtext(".//{*}flow_mat//{*}mattext"),
        )
        for working in (key, *feedback):
            assert all(f"Step {n}<" in working for n in variant.exercise.numbers)
            assert all(f"{name} = " in plain(working) for name in wanted if name[0] in "δh")
    shown = files["moodle.xml"] + files["quiz"] + files["sheets.html"] + files["sheets.tex"]
    assert not re.search("data=|weights=|href", shown)


def test_a_sheet_gives_every_weight_and_explains_a_networks_symbols():
    made = set_of("#data=xor&rule=network&hidden=8,8", 1)
    text = plain(files_of(made)["sheets.html"])
    run = steps_of(made.variants[0].link)[0]
    given = re.findall(r"= (-?[\d.]+)", text.partition("Start from")[2].partition(" with rate")[0])
    assert list(map(float, given)) == [w for unit in run.as_units(run.start) for w in unit]
    assert "u16,1 is the weight from h1 to the unit h16, whose bias is b16." in text
    assert "sigmoid(net) = 1 / (1 + exp(-net))" in text


def test_the_plots_are_of_the_start_and_of_the_last_step_asked():
    made = set_of("#data=and", 4, steps=6)
    pictures = re.findall('base64,(.*?)"', files_of(made)["keys.html"])
    svg = "".join(base64.b64decode(each).decode() for each in pictures)
    said = re.findall(r"rows with w = \((.*?), (.*?)\), b = (.*?):", svg)
    runs = [steps_of(each.link) for each in made.variants]
    assert any(steps[0].updated for _run, steps in runs)
    assert [[*map(Fraction, each)] for each in said] == [
        run.as_units(w)[0] for run, steps in runs for w in (run.start, steps[-1].after)
    ]


@pytest.mark.parametrize("rounding", [ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_HALF_DOWN])
@pytest.mark.parametrize("rounds_changes", [False, True])
def test_a_quiz_takes_each_cell_rounded_and_carried_on(rounding, rounds_changes):
    def keep(value):
        return value.quantize(Decimal("0.0001"), rounding)

    for variant in SIGMOID.variants:
        run, steps = steps_of(variant.link)
        b, *w = (Decimal(str(each)) for each in run.start)
        for step, cells in zip(steps, accepted(variant.exercise, 4), strict=True):
            x, t = [*map(Decimal, step.x[1:]), 1], step.targets[0]
            net = keep(w[0] * x[0] + w[1] * x[1] + b)
            o = keep(1 / (1 + (-net).exp()))
            delta = keep((t - o) * o * (1 - o))
            changes = [keep(delta * xi / 2) if rounds_changes else delta * xi / 2 for xi in x]
            *w, b = (keep(old + change) for old, change in zip([*w, b], changes))
            for theirs, (answer, tolerance) in zip([net, o, delta, *w, b], cells):
                assert abs(Fraction(theirs) - answer) <= tolerance <= Fraction(6, 10_000)


def test_an_undecided_output_and_a_class_in_words_are_typed_as_numbers():
    files = files_of(set_of("#data=and&rule=sklearn", 2, ties="yes"))
    assert "At a tie, write 0" in files["sheets.html"]
    assert len(re.findall(BOX, files["moodle.xml"])) == 2 * 8 * 5
    made = set_of("#rule=multiclass&rows=a,b,y;1,2,cat;2,0,dog;-1,1,eel;end", 1)
    text = fromstring(files_of(made)["moodle.xml"].encode()).findtext(".//questiontext/text")
    assert "1 = cat, 2 = dog, 3 = eel" in text
    typed = [int(re.fullmatch(BOX, each)[1]) for each in columns_in(text)["output"]]
    assert typed == [place + 1 for place in by_hand(made.variants[0])["output"]]


def odd_set():
    return set_of(ODD_LINK, len(ODD_NAMES), [*map(Enrolled, ODD_NAMES)], ODD_WORDS)


def test_peoples_text_stays_text_and_no_name_goes_into_a_quiz():
    made = odd_set()
    files = files_of(made)
    for name in ("sheets.html", "keys.html"):
        assert all(each in plain(files[name]) for each in ODD_NAMES)
        assert not re.search("<(script|i)>|<b></", files[name])
    assert "\\input" not in files["keys.tex"] and r"50\% \_\#\$" in files["keys.tex"]
    category, *questions = fromstring(files["moodle.xml"].encode())
    assert category.findtext("category/text").startswith("$course$/top/a//b ]]> {x}")
    for question, variant in zip(questions, made.variants, strict=True):
        text = question.findtext("questiontext/text")
        assert (
            text.count("{") == len(re.findall(BOX, text)) == len(variant.asked * len(variant.key))
        )
    assert fromstring(files["quiz"].encode()).find("{*}assessment").get("title").startswith("a/b")
    assert not any(each in files["moodle.xml"] + files["quiz"] for each in ODD_NAMES)


def test_two_sets_do_not_share_a_category_or_a_quiz():
    one, other = (files_of(set_of("#data=and", 2, seed=seed)) for seed in (1, 2))
    assert one["imsmanifest.xml"] != other["imsmanifest.xml"]
    assert one["moodle.xml"].splitlines()[1] != other["moodle.xml"].splitlines()[1]


@pytest.mark.parametrize("room", [200, 325, 470])
def test_every_column_is_in_one_part_and_each_part_fits(room):
    widths = column_widths([["step", *("0" * (n * 7 % 23) for n in range(40))]])
    parts = parts_that_fit(widths, room)
    assert [each for part in parts for each in part[1:]] == list(range(1, 41))
    assert all(part[0] == 0 and sum(widths[i] + 12 for i in part) <= room for part in parts)


@pytest.mark.parametrize("rounds", [1, 130])
def test_a_table_in_parts_is_marked_as_one(rounds):
    run = train("xor", rule="network", hidden=2, rounds=rounds)
    text = run.export("latex", decimals=5)
    assert text.count("\\begin") > 2 and ("{longtable}" in text) == (rounds > 1)
    whole = finish(check_grids(run, grids_in(run.export("csv", decimals=5), run, is_table=True)))
    report = finish(check_grids(run, grids_in(text, run, is_table=True))).report
    assert (report.outcome, report.compared) == ("right", whole.report.compared)
    last = f"${run.end[1]:.5f}$"
    spoiled = "$9.87654$".join(text.rsplit(last, 1))
    assert finish(check_grids(run, grids_in(spoiled, run, is_table=True))).report.step == 4 * rounds


def test_a_picture_has_the_svgs_shapes_colours_and_words_in_their_places():
    svg = """<svg width="100" height="80"><g transform="translate(10 20)">
        <path d="M0 0L5 6h2v3z" stroke="#f00" stroke-opacity="0.5" stroke-dasharray="6 4"/>
        <path d="M1 9a2 2 0 1 0 4 0a2 2 0 1 0 -4 0z" fill="#0000ff"/>
        <text x="3" y="14" text-anchor="end">x₁ 5%</text></g></svg>"""
    drawn = picture(svg)
    assert "q 1 0 0 1 10.0 20.0 cm" in drawn
    assert "1.00 0.50 0.50 RG 1 w [6 4] 0 d 0.0 0.0 m 5.0 6.0 l 7.0 6.0 l 7.0 9.0 l h S" in drawn
    assert "1.00 rg 1.0 9.0 m 1.0 11.7 5.0 11.7 5.0 9.0 c 5.0 6.3 1.0 6.3 1.0 9.0 c h f" in drawn
    assert r"\put(13,-30){\makebox(0,0)[r]{x$_1$ 5\%}}" in drawn


def compiled(folder, text):
    (folder / "it.tex").write_text(text, "utf-8")
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "it.tex"]
    status = subprocess.run(words, cwd=folder, capture_output=True).returncode
    log = (folder / "it.log").read_text("latin-1")
    assert status == 0 and "Overfull" not in log, re.findall("(?:Overfull|!).*\n.*\n.*", log)[:3]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("link", [*SETUPS, "odd", "long", "#data=xor&rule=network&hidden=8,8,8"])
def test_sheets_and_keys_compile_with_nothing_overfull(tmp_path, link, language):
    use_language(language)
    if link == "long":
        made = set_of("#data=xor&rule=adaline", 2, view={"decimals": "15"}, steps=60)
    else:
        made = odd_set() if link == "odd" else set_of(link)
    for name in ("sheets.tex", "keys.tex"):
        compiled(tmp_path, files_of(made)[name])


@pytest.mark.slow
@pytest.mark.parametrize("size", ["10pt", "11pt", "12pt"])
@pytest.mark.parametrize(
    "link",
    [
        "#data=xor&rule=network&rounds=7",
        "#data=iris&rule=softmax&rounds=4",
        "#data=and&rule=adaline&rate=9&rounds=40",
        "#data=xor&rule=classic&numbers=exact",
        ODD_LINK.replace("키", "é") + "&rounds=3",
    ],
)
def test_an_exported_table_fits_an_article(tmp_path, link, size):
    start = f"\\documentclass[{size}]{{article}}\\usepackage{{longtable}}\\begin{{document}}\n"
    for decimals in ("", 15):
        table = train(link).export("latex", decimals=decimals, table="start,changes")
        compiled(tmp_path, f"{start}{table}\\end{{document}}")
