"""Making a set and marking a folder, as an instructor would on the command line."""

import csv
import io

from perceptron import train
from perceptron.api import setup_for
from perceptron.jobs import finish
from perceptron.lab.assignments.choosing import make_set
from perceptron.lab.assignments.plan import Plan
from perceptron.lab.link import parse_link
from perceptron.lab.viewing import View

ODD_NAMES = [
    "=1+1",
    "<script>alert(1)</script> & co",
    r"\input{x} 50% _#$^~",
    'O\'Neil, "Pat";-2',
    "Nguyễn Văn An",
    "김민지",
    "Иван 李 😀",
    "W" * 100,
]
SETUPS = [
    "#data=and&rule=standard",
    "#data=or&rule=sklearn&rate=0.5",
    "#data=and&rule=bipolar&order=shuffled",
    "#data=nand&rule=fixed&rate=0.1",
    "#data=and&rule=classic",
    "#data=and&rule=deadband&inputs=bipolar",
    "#data=iris&rule=multiclass",
    "#data=and&rule=hebb&inputs=bipolar",
    "#data=and&rule=adaline&rate=0.1&momentum=0.5",
    "#data=or&rule=sigmoid",
    "#data=iris&rule=softmax",
    "#data=xor&rule=network&hidden=2&rate=0.5",
    "#data=sine&rule=network&activation=relu&hidden=2,2",
    "#data=and&rate=1/3&batch=mean",
    "#label=s,t&write=threshold&rows=a,b,s,t;1,2,0,1;2,0,1,1;-1,1,1,0;end",
    *(f"#book={each}" for each in ("saito", "mazur", "hagan", "cs188", "raschka-adaline")),
]


def set_of(link, count=3, students=(), view=None, **plan):
    setup = finish(setup_for(link, {}))
    return finish(make_set(setup, Plan(count=count, **plan), View(view or {}), students))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def steps_of(link):
    """A variant's run and the steps that it asks for, from its link alone."""
    run = train(link)
    return run, list(run.steps(1, int(parse_link(link.partition("#")[2]).view["steps"])))
