"""Each feature from end to end, on the command line and in the page."""

import subprocess
import sys
from functools import partial

from perceptron import train
from tests.bench.common import DONE, best_of, lab, report
from tests.oracles import as_csv, cloud
from tests.programs import RIGHT, SCRIPT, as_class

FORMATS = ("text", "log", "csv", "python", "saved", "json", "svg", "html")


def python(*words):
    subprocess.run([sys.executable, *map(str, words)], capture_output=True, check=True)


def command_line(folder):
    (large := folder / "large.csv").write_text(as_csv(cloud(5_000, 30, 0.1, seed=7)))
    (code := folder / "mine.py").write_text(RIGHT)
    [base] = best_of(3, partial(python, "-c", "import sklearn.linear_model"))
    report("importing scikit-learn", f"{base:.0f} ms")
    commands = {f"--format {form}": ["train", "--format", form] for form in FORMATS}
    (whole := folder / "whole.py").write_text(as_class(SCRIPT))
    commands |= {"check, two functions": ["check", code], "check, a class": ["check", whole]}
    for form, figure in (("svg", "plot,neuron,chart"), ("html", "plot,controls,neuron,chart")):
        network = ["--rule", "network", "--test", "0.25", "--show", figure]
        commands[f"a network's {form}"] = ["train", "--format", form, *network]
    for name, words in commands.items():
        runs = (
            partial(python, "-m", "perceptron", *words, data, "--rounds", 5)
            for data in ("xor", large)
        )
        small, big = best_of(2, *runs)
        report(
            f"{name}: XOR; 5,000 x 30",
            f"{small / base:.2f}x; {big / base:.2f}x ({small:.0f}; {big:.0f} ms)",
        )
    for form in ("csv", "log"):
        for data, rounds in (("xor", 5), ("iris", 50)):
            setup = [data, "--rule", "adaline", "--rate", 0.001, "--rounds", rounds]
            run = train(data, rule="adaline", rate="0.001", rounds=rounds)
            (work := folder / f"work.{form}").write_text(run.export(form))
            [taken] = best_of(2, partial(python, "-m", "perceptron", "check", work, *setup))
            report(f"check a {form}: {data}", f"{taken / base:.2f}x ({taken:.0f} ms)")


def page_features(folder, chromium, options):
    with lab(folder, chromium, options) as page:

        def timed(title, action, until=DONE):
            [taken] = best_of(1, lambda: (action(), page.wait_for_selector(until)))
            report(f"page: {title[:44]}", f"{taken:.0f} ms")

        def follow(link):
            page.evaluate("link => { lab.dataset.work = 'leaving'; location.hash = link }", link)

        for link in (
            "xor&rule=network",
            "ring&rule=network",
            "sine&rule=network",
            "digits&rule=network&test=0.3",
            "iris&rule=softmax",
            "iris&rule=multiclass",
            "iris&rule=adaline",
            "sine&rule=adaline&size=2000&show=plot,space",
            "moons&rule=sigmoid&learn=no&size=200&rounds=20&show=plot,space",
            "outlier",
        ):
            timed(link, partial(follow, f"data={link}"))
        page.click("#tab-starts")
        timed("1,000 starts of outlier", partial(page.click, "#run-starts"), "#batches")
        timed("the Code tab", partial(follow, "data=and&code=1"), ".cm-content")
        page.fill(".cm-content", RIGHT)
        page.wait_for_timeout(2000)  # As if it had been typed.
        timed("running code", partial(page.click, "#run-code"), "#report h3")
        page.fill(".cm-content", as_class(SCRIPT))
        timed("running a class", partial(page.click, "#run-code"), "text=It was called as")
        page.click("#tab-share")
        timed("a figure file", partial(page.click, "#download-html"))
        timed("a sheet of 60 steps", partial(follow, "data=iris&practice=1"))
        page.get_by_text("Check a finished table").click()
        page.fill("#finished", train("iris").export("csv"))
        timed("checking a table of 600", partial(page.click, "#check-table"), "#checked b")


def measure(folder, chromium, options):
    command_line(folder)
    page_features(folder, chromium, options)
