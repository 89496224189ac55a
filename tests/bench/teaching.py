"""Making a set and marking a class, on the command line and in the page."""

import shutil
from functools import partial

from perceptron import train
from tests.assignments import rows_of
from tests.bench.common import best_of, lab, report
from tests.bench.features import python
from tests.programs import BUGS, RIGHT, SCRIPT, as_class

SETS = {
    "120 of AND": ("data=and", 120),
    "1,000 of AND": ("data=and", 1000),
    "120 of a network": ("data=xor&rule=network", 120),
}


def handed_in(folder, name, texts):
    """A zip as Moodle makes it."""
    for number, text in enumerate(texts, 1):
        (own := folder / name / f"variant {number}_{number + 900}_assignsubmission_file").mkdir(
            parents=True
        )
        (own / ("hw.py" if "def " in text else "hw.csv")).write_text(text, "utf-8")
    return shutil.make_archive(folder / name, "zip", folder / name)


def tables_for(assignment):
    """One in three has a wrong weight."""
    for number, row in enumerate(rows_of((assignment / "variants.csv").read_text("utf-8"))):
        lines = [
            each.split(",") for each in train(row["link"]).export("csv", decimals=4).splitlines()
        ]
        if number % 3 == 0:
            lines[2][-3] = "0.77"
        yield "\n".join(map(",".join, lines))


def in_page(page, action, until):
    return best_of(1, lambda: (action(), page.wait_for_selector(until)))[0]


def measure(folder, chromium, options):
    [base] = best_of(3, partial(python, "-c", "import sklearn.linear_model"))
    report("importing scikit-learn", f"{base:.0f} ms")

    def both(title, words, on_page):
        [taken] = best_of(1, partial(python, "-m", "perceptron", *words))
        report(f"{title}: command; page", f"{taken / base:.1f}x ({taken:.0f} ms); {on_page:.0f} ms")

    for title, (link, count) in SETS.items():
        with lab(folder, chromium, options, f"#{link}") as page:
            page.click("#tab-assign")
            page.fill("#plan-count", str(count))
            taken = in_page(page, partial(page.click, "#make-set"), "#download-set")
            taken += best_of(
                1, lambda: (page.click("#download-set"), page.wait_for_event("download"))
            )[0]
        both(
            f"assign {title}",
            ["assign", f"#{link}", "--count", count, "--to", folder / title],
            taken,
        )

    programs = [RIGHT, as_class(SCRIPT), SCRIPT, BUGS["sign is reversed"]] * 30
    for title, name, texts in (
        ("120 tables", "120 of AND", tables_for(folder / "120 of AND")),
        ("120 tables of a network", "120 of a network", tables_for(folder / "120 of a network")),
        ("120 programs", "120 of AND", programs),
    ):
        work = handed_in(folder, title, texts)
        with lab(folder, chromium, options) as page:
            page.click("#tab-assign")
            page.click("#stage-marks")
            page.set_input_files("#set-file", folder / name / "variants.csv")
            page.wait_for_selector("#against [value=set]", state="attached")
            taken = in_page(
                page, partial(page.set_input_files, "#work-files", work), "#download-marks"
            )
        both(f"mark {title}", ["mark", work, "--assignment", folder / name, "--run-code"], taken)
