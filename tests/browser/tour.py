"""A tour of the whole package. It is run in CPython and in the page, and `result` is compared."""

import importlib
import pkgutil
import traceback
import warnings

import numpy as np

import perceptron
from perceptron.api import result_of, setup_for
from perceptron.data.examples import EXAMPLES
from perceptron.data.link import parse_link
from perceptron.data.saved import saving
from perceptron.i18n import use_language
from perceptron.jobs import finish
from perceptron.practice.exercises import another
from perceptron.starts import trying
from perceptron.views.starts import starts_text

for module in pkgutil.walk_packages(perceptron.__path__, "perceptron."):
    if module.name.split(".")[1] not in ("publish", "cli", "__main__"):
        importlib.import_module(module.name)

result = {}
for language in ("ko", "en"):
    use_language(language)
    for rule in perceptron.RULES:
        for data in ("and", "nand", "xor", "01", "01101001"):
            run = perceptron.train(data, rule=rule, rounds=40)
            forms = ("text", "table", "csv", "markdown", "latex", "json", "svg", "python")
            result[f"{language} {rule} {data}"] = [run.export(form) for form in forms]

for name in EXAMPLES:
    for numbers in ("exact", "float32", "float64"):
        settings = {"order": "shuffled", "start": "random", "rate": "0.1", "rounds": 9}
        run = perceptron.train(name, numbers=numbers, extra="product", **settings)
        result[f"{name} {numbers}"] = [run.export("csv"), run.export("log"), run.verdict.kind]

# Numbers past 32 and 64 bits, as the browser's Python is a 32-bit one.
for size in (10**5, 10**12, 10**30):
    rows = [[(i * 7 % 11 - 5) * size + i, f"{i % 13}/7", i % 3 % 2] for i in range(90)]
    run = perceptron.train(rows, rate="1/3", rounds=5)
    again = result_of(setup_for(finish(saving(run.setup)).encode(), {}))
    result[f"size {size}"] = [again.export("csv"), run.verdict.kind, run.export("log")]

for encoding, names in [("utf-16", "α;β"), ("cp949", "신장;몸무게"), ("cp1252", "Größe;Länge")]:
    run = result_of(setup_for(f"{names};y\r\n1,5;2;ja\r\n-3;4;nein\r\n".encode(encoding), {}))
    result[encoding] = result_of(parse_link(run.link).setup).export("csv")

gate = perceptron.train("and", rule="classic")
result["starts"] = starts_text([finish(trying(gate.data, {"rule": "classic"}, 50))], [""], "rounds")
result["exercise"] = dict(finish(another(gate.setup)).texts)
model = perceptron.Perceptron().fit(np.array([[0.5], [2.5]]), ["a", "b"])
result["estimator"] = [model.predict([[9]]).tolist(), repr(model.coef_), len(gate._repr_html_())]
with warnings.catch_warnings(record=True, action="always") as caught:
    np.var([1.0], ddof=1)
result["warning"] = warnings.formatwarning(caught[0].message, caught[0].category, "here", 1)
try:
    perceptron.train("and", rate="x")
except perceptron.InputError:
    result["traceback"] = traceback.format_exc().splitlines()[-1]
