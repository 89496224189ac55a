"""The cost of one step on 200 rows, for every method; and memory over many steps."""

from statistics import quantiles

from perceptron import RULES, train
from tests.bench.common import lab, report
from tests.browsing import in_pyodide
from tests.oracles import cloud

# One step per frame. Each time covers the click's handler, and then style and layout.
STEPS = """async count => {
    const times = [];
    for (let i = 0; i < count; i++) {
        const began = performance.now();
        document.getElementById("move-1").click();
        document.body.offsetHeight;
        times.push(performance.now() - began);
        await new Promise(requestAnimationFrame);
    }
    return times;
}"""
PYTHON_HEAP = """import gc, pyodide_js
gc.collect()
result = len(gc.get_objects()), pyodide_js._module.HEAP8.length"""


def memory(page):
    tools = page.context.new_cdp_session(page)
    objects, size = in_pyodide(page, PYTHON_HEAP)
    tools.send("HeapProfiler.collectGarbage")
    heap, nodes = tools.send("Runtime.getHeapUsage"), tools.send("Memory.getDOMCounters")
    return {
        "Python objects": objects,
        "Python heap": size,
        "JavaScript heap": heap["usedSize"],
        "DOM nodes": nodes["nodes"],
    }


def measure(folder, chromium, options):
    for rule in RULES:
        link = train(
            cloud(200, 2, 0.1),
            rule=rule,
            rounds=60,
            start="random",
            hidden=8 if rule == "network" else None,
            repeat="continue" if rule == "standard" else None,
        ).link
        with lab(folder, chromium, options, link.replace("&rows", "&step=0&rows")) as page:
            count = 150 if rule == "hebb" else 400
            page.evaluate(STEPS, 40)
            cuts = quantiles(page.evaluate(STEPS, count), n=100)
            assert page.inner_text("#position").startswith(f"Step {count + 40} of")
            report(f"one step, {rule}", f"median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f}", "16 ms")
            if rule == "standard":
                before = memory(page)
                page.evaluate(STEPS, 3000)
                for name, after in memory(page).items():
                    report(f"  {name} after 3,000 more", f"{after / before[name]:.2f}x", "flat")
