"""The cost of one step in the whole lab, with 200 rows, and memory over 10,000 steps."""

from statistics import quantiles

from perceptron import train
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
    link = train(cloud(200, 2, 0.1), rounds=60, repeat="continue").link.replace(
        "&rows", "&step=0&rows"
    )
    with lab(folder, chromium, options, link) as page:
        page.wait_for_selector("#verdict .inseparable")
        page.evaluate(STEPS, 1000)
        before = memory(page)
        cuts = quantiles(page.evaluate(STEPS, 10_000), n=100)
        assert page.inner_text("#position").startswith("Step 11,000")
        report(
            "one step", f"median {cuts[49]:.1f} ms, 95% {cuts[94]:.1f}, 99% {cuts[98]:.1f}", "16 ms"
        )
        for name, after in memory(page).items():
            report(f"{name} after 10,000 steps", f"{after / before[name]:.2f}x", "flat")
