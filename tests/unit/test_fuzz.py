"""Any small table, under any method, gives a result or an InputError. So does every answer."""

import io
from random import Random

import openpyxl
import pandas as pd
import pytest

from perceptron import RULES, InputError, train
from perceptron.lab.state import imports, tables
from perceptron.lab.state.parts import Import
from tests.labs import Lab
from tests.opening import opened, rows_of

KINDS = [
    *(["0", "1"], ["-1", "1"], ["0", "1", "2"], ["1"], ["2", "7", "40", "-3"]),
    *(["0.5", "-1.25", "3", "1/3", "2e3"], ["1,5", "2,25", "1.234", "31.800", "1,234"]),
    *(["yes", "no", "YES"], ["T", "F"], ["M", "F"], ["red", "green", "dark blue"], ["seen"]),
    *(["AA", "Aa", "aa"], ["1st", "2nd", "crew"], ["0->1", "a -> b"], ["예", "아니오"]),
    *(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"], list("123456789")),
]
ODD = ["", "?", "NA", "inf", "1e999", "1/0", '"', "[", "]", "->", "#", "%", "&", "$5", "a,b", "-"]
NAMES = ["a", "b", "x1", "x2", "y", "t1", "t2", "label", "class", "id", "", "1", "2", "1-2", "p->q"]
MOST_ANSWERS = 10


def small_table(chance):
    """Names, and rows whose columns are each of one kind, but for a few odd cells."""
    height, oddness = chance.choice([0, 1, 2, 3, 4, 4, 6, 6, 9]), chance.choice([0, 0, 0.03, 0.2])
    columns = []
    for kind in chance.choices(KINDS, k=chance.randint(1, 5)):
        cells = kind[:height] if len(kind) == 9 else chance.choices(kind, k=height)
        columns.append([chance.choice(ODD) if chance.random() < oddness else c for c in cells])
    return chance.sample(NAMES, len(columns)), [list(row) for row in zip(*columns)]


def small_file(chance):
    names, rows = small_table(chance)
    lines = [names, *rows] if chance.random() < 0.7 else rows
    if chance.random() < 0.2:
        extra = chance.choice([["Week 3"], ["# a", "b"], [], ["1"] * 6])
        lines.insert(chance.randint(0, len(lines)), extra)
    if chance.random() < 0.1:
        book, content = openpyxl.Workbook(), io.BytesIO()
        for cells in lines:
            book.active.append(cells)
        book.save(content)
        return content.getvalue()
    separator = chance.choice([",", ",", ",", "\t", "\t", ";", " ", "|", " & ", " -> "])
    shape = chance.choice(["{}"] * 12 + ["[{}],", "({})", "{} \\\\"])
    return "\n".join(shape.format(separator.join(cells)) for cells in lines).encode()


def offers(problems):
    return [(each.message, answer.changes) for each in problems for answer in each.answers]


def follow_every_answer(run_with, first):
    """Each answer settles its question, and a result is shown and reopened."""
    paths, seen = [(first, ())], []
    while paths:
        settings, taken = paths.pop()
        if settings in seen:
            continue
        seen.append(settings)
        try:
            run = run_with(**settings)
        except InputError as error:
            assert len(taken) < MOST_ANSWERS, taken
            for offer in offers(error.problems):
                assert offer not in taken
                paths.append((settings | offer[1], (*taken, offer)))
        else:
            assert run.notes
            assert rows_of(train(run.link)) == rows_of(run)


def some_settings(chance):
    return {"rule": chance.choice(list(RULES)), "rounds": "1"}


@pytest.mark.parametrize("seed", range(8))
def test_files(seed):
    chance = Random(f"files {seed}")
    for _ in range(50):
        content = small_file(chance)
        follow_every_answer(lambda c=content, **more: opened(c, **more), some_settings(chance))


@pytest.mark.parametrize("seed", range(4))
def test_rows_and_data_frames(seed):
    chance = Random(f"rows {seed}")
    for _ in range(40):
        names, rows = small_table(chance)
        data = chance.choice([rows, pd.DataFrame(rows, columns=names)])
        follow_every_answer(lambda d=data, **more: train(d, **more), some_settings(chance))


@pytest.mark.parametrize("seed", range(4))
def test_the_page(seed):
    chance = Random(f"page {seed}")
    for _ in range(10):
        lab = Lab(f"#data=and&rounds=1&rule={chance.choice(list(RULES))}")
        lab.do(imports.begin, Import(small_file(chance)))
        for _ in range(MOST_ANSWERS):
            lab.drawn()
            if not (
                left := offers(lab.state.data.waiting.problems if lab.state.data.waiting else [])
            ):
                break
            offer = chance.choice(left)
            waiting = lab.do(tables.answer_question, offer[1]).data.waiting
            assert not waiting or offer not in offers(waiting.problems)
