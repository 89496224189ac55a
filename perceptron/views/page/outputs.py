"""Writing the run on show as a file: to preview, to download or to copy."""

import math
from collections.abc import Iterator
from dataclasses import replace

from perceptron.core.run import Run
from perceptron.i18n import N_, language
from perceptron.jobs import Job, Progress
from perceptron.lab.link import PARTS
from perceptron.lab.saved import save
from perceptron.lab.state.imports import Event
from perceptron.lab.state.links import moment_texts
from perceptron.lab.state.parts import Output
from perceptron.lab.state.sharing import ask_for_download, shared_parts, shared_texts
from perceptron.lab.state.tasks import Task, requested_task
from perceptron.lab.state.values import State
from perceptron.lab.viewing import View
from perceptron.views.export import Export
from perceptron.views.figures.gallery import FIGURES
from perceptron.views.page import figures, measuring
from perceptron.views.page.lab import open_tab

IMAGES = ("svg", "png")  # The browser makes the PNG from the SVG.
LONGEST_SHOWN = 30_000
_MOST_CELLS = 1_000_000  # Of a step table, so that it fits in the page's memory.


def exported_figure(state: State) -> str:
    """The figure that an image is of: the one chosen, or else the one in the plot's place."""
    run, chosen = state.run, state.exporting.figure or state.screen.figure
    is_there = run and chosen in FIGURES and (chosen != "space" or figures.space_title_of(run))
    return chosen if is_there else "plot"


def export_of(state: State, format: str, site: str) -> Export | None:
    """An export of what is on screen, once all that it needs is there."""
    from perceptron.views.formats import FORMATS  # Not needed to start up.

    run = state.current
    needs_verdict = format in IMAGES or (format in FORMATS and FORMATS[format].needs_verdict)
    if not (run and state.training.setup) or (needs_verdict and not state.training.verdict):
        return None
    texts = {name: state.view.texts.get(name, "") for name in ("table", "decimals")}
    image = None
    if format in IMAGES:
        texts["theme"] = shared_texts(state)["theme"]
        name = exported_figure(state)
        lacks_curve = name == "chart" and measuring.lacks_test_loss(state, run)
        if lacks_curve or not (image := figures.drawn(state, run, name)):
            return None
    if format == "html":
        parts = shared_parts(state)
        texts |= shared_texts(state) | {"lesson": state.view.texts.get("lesson", "")}
        texts["show"] = ",".join(name for name in PARTS if name in parts)
        texts["grid"] = state.view.texts.get("grid", "") if state.grid == state.view.grid else ""
        texts["by"] = state.player.move_by
        if "controls" not in parts:  # It cannot be stepped through, so it is of this moment.
            texts |= moment_texts(state) | {"step": str(state.step)}
    verdict, last = state.training.verdict if needs_verdict else None, last_step_exported(run)
    return Export(
        format,
        run,
        state.training.setup,
        View(texts),
        verdict,
        site=site,
        last=last,
        language=language(),
        image=image,
    )


def last_step_exported(run: Run) -> int:
    """The step at which a table stops."""
    return _MOST_CELLS // (run.data.inputs + len(run.start) + 6)


def _write(export: Export, most: float) -> Job[Output]:
    from perceptron.views.formats import FORMATS

    if export.format == "saved":
        return Output(export, (yield from save(export.setup.draft)))
    pieces, length = [], 0
    for piece in FORMATS["svg" if export.image else export.format].pieces(export):
        pieces.append(piece)
        if (length := length + len(piece)) > most:
            break
        yield Progress(N_("Writing the file"))
    return Output(export, "".join(pieces))


def _download(export: Export) -> Job[Event]:
    output = yield from _write(export, math.inf)
    return lambda now: replace(now, exporting=replace(now.exporting, download=output))


def _with_preview(state: State, output: Output) -> State:
    return replace(state, exporting=replace(state.exporting, preview=output))


def _preview(export: Export) -> Job[Event]:
    output = yield from _write(export, math.inf if export.image else LONGEST_SHOWN)
    return lambda now: _with_preview(now, output)


def needed(state: State, site: str) -> Iterator[Task]:
    """The drawing and writing that a state needs. Only the set-up in the form is ever written."""
    wanted = state.exporting.wanted
    is_image = open_tab(state) == "export" and state.exporting.format in IMAGES
    yield from measuring.needed(state, exported_figure(state) if is_image else "")
    assigning, marking = state.assigning, state.marking
    if assigning.subject or assigning.names_file or marking.batch or marking.set_file:
        from perceptron.views.page import teaching_tasks  # Not needed to start up.

        yield from teaching_tasks.needed(state, site)
    if wanted and (whole := export_of(state, wanted, site)):
        yield requested_task(
            "download",
            (whole.run, wanted),
            lambda: _download(whole),
            lambda now: ask_for_download(now, ""),
        )
    if open_tab(state) == "export" and not state.player.is_playing:
        export = export_of(state, state.exporting.format, site)
        if export and not (state.exporting.preview and state.exporting.preview.export == export):
            yield Task(
                "preview",
                export,
                lambda: _preview(export),
                lambda now, error: _with_preview(now, Output(export, str(error))),
            )
