"""A tour of the whole package. It is run in CPython and in the page, and `result` is compared."""

import importlib
import pkgutil
import traceback
import warnings

import numpy as np

import perceptron
from perceptron.api import result_of, setup_for
from perceptron.data.examples import EXAMPLES
from perceptron.i18n import use_language
from perceptron.jobs import finish
from perceptron.lab.assignments.choosing import make_set
from perceptron.lab.assignments.plan import Plan
from perceptron.lab.books import books
from perceptron.lab.exercises import another
from perceptron.lab.saved import save
from perceptron.lab.starts import try_seeds
from perceptron.lab.viewing import View
from perceptron.views.handouts.bundle import set_files
from perceptron.views.text.starts import starts_text

for module in pkgutil.walk_packages(perceptron.__path__, "perceptron."):
    if module.name.split(".")[1] not in ("publish", "cli", "__main__"):
        importlib.import_module(module.name)


def opened(content, **texts):
    return finish(result_of(finish(setup_for(content, texts))))


result = {}
for language in ("ko", "en"):
    use_language(language)
    for rule in perceptron.RULES:
        for data in ("and", "nand", "xor", "01", "01101001"):
            run = perceptron.train(data, rule=rule, rounds=12)
            forms = ("text", "table", "csv", "markdown", "latex", "json", "svg", "python", "dual")
            if rule in ("sigmoid", "softmax", "network"):  # The last digit of exp() can differ.
                forms = ("text", "svg")
            result[f"{language} {rule} {data}"] = [run.export(form) for form in forms]
    result[f"{language} figure"] = perceptron.train("and").export("html")

for name in [*EXAMPLES][:5]:
    for numbers in ("exact", "float32", "float64"):
        settings = {"order": "shuffled", "start": "random", "rate": "0.1", "rounds": 9}
        run = perceptron.train(name, numbers=numbers, extra="product", **settings)
        result[f"{name} {numbers}"] = [run.export("csv"), run.export("log"), run.verdict.kind]

for book in books():
    run = perceptron.train(book=book, **({"rounds": 9} if book == "ng" else {}))
    result[f"book {book}"] = [run.export(form, decimals=5) for form in ("text", "latex", "svg")]
for name in ("sine", "spiral", "digits"):
    run = perceptron.train(name, rule="network", hidden="9,5", rounds=1, batch=3, penalty=0.01)
    result[f"layers {name}"] = run.export("log", decimals=5)

# Numbers past 32 and 64 bits, as the browser's Python is a 32-bit one.
for size in (10**5, 10**12, 10**30):
    rows = [[(i * 7 % 11 - 5) * size + i, f"{i % 13}/7", i % 3 % 2] for i in range(90)]
    run = perceptron.train(rows, rate="1/3", rounds=5)
    again = opened(finish(save(run.setup.draft)).encode())
    result[f"size {size}"] = [again.export("csv"), run.verdict.kind, run.export("log")]

NAMES = {"utf-16": "α;β", "cp949": "신장;몸무게", "cp1252": "Größe;Länge"}
ASKED = {"gbk": "身高;体重", "shift_jis": "身長;体重", "cp1251": "рост;вес"}
for encoding, names in (NAMES | ASKED).items():
    content = f"{names};y\r\n1,5;2;ja\r\n-3;4;nein\r\n".encode(
        encoding.replace("shift_jis", "cp932")
    )
    run = opened(content, **({"encoding": encoding} if encoding in ASKED else {}))
    result[encoding] = perceptron.train(run.link).export("csv")

# Large enough for each speed-up, and for each kind of proof.
wide = [[(i * j * j + i // 7) % 23 / 7 - 1 for j in range(1, 71)] + [i % 3] for i in range(260)]
for rule in ("standard", "hebb", "adaline", "multiclass"):
    classes = {} if rule == "multiclass" else {"positive": 1}
    run = perceptron.train(wide, rule=rule, rounds=2, rate="0.001", **classes)
    result[f"wide {rule}"] = [run.export("log"), run.verdict.kind]
for gate in (perceptron.train("outlier", rounds=200), perceptron.train("and", rule="classic")):
    batch = finish(try_seeds(gate.setup, 50))
    result[f"starts {gate.setup.draft.name}"] = starts_text([batch], [""], "updates")
result["exercise"] = dict(finish(another(gate.setup)).texts)
made = finish(make_set(gate.setup, Plan(count=3, vary="rows"), View({})))
result["set"] = {
    name: each.decode() for name, each in finish(set_files(made)).items() if "zip" not in name
}
model = perceptron.Perceptron().fit(np.array([[0.5], [2.5]]), ["a", "b"])
result["estimator"] = [model.predict([[9]]).tolist(), repr(model.coef_), len(gate._repr_html_())]
with warnings.catch_warnings(record=True, action="always") as caught:
    np.var([1.0], ddof=1)
result["warning"] = warnings.formatwarning(caught[0].message, caught[0].category, "here", 1)
try:
    perceptron.train("and", rate="x")
except perceptron.InputError:
    result["traceback"] = traceback.format_exc().splitlines()[-1]
