"""The lab's screen with no browser: the table, playing, presenting, and what is taken away."""

import html
import re
from fractions import Fraction
from itertools import pairwise
from random import Random

import pandas as pd
import pytest

from perceptron import InputError, train
from perceptron.explaining import explain
from perceptron.lab.lessons import lessons
from perceptron.lab.link import fragment_of
from perceptron.lab.sketching import Shades, as_text, brushed, pixels_in, pixels_of, shades_of
from perceptron.lab.state import editing, history, links, navigation, presenting, sharing, undoing
from perceptron.lab.state.experiments import goal_is_met
from perceptron.views.markup import join
from perceptron.views.page import figures, outputs
from perceptron.views.page import lab as views
from perceptron.views.page.drawing_pad import prediction
from perceptron.views.page.lab import tabs_of
from perceptron.views.page.step_window import StepWindow
from tests.labs import SITE, Lab

LETTERS = "rows=a,b,c,d,e,f,y;1,1,1,0,1,0,T;1,0,0,1,1,1,L;0,1,0,0,1,0,I;end"


def address(lab):
    return fragment_of(*links.link_of(lab.state))


def lines_of(lab):
    """The drawn lines of the table, each as its cells by their headings."""
    drawn = lab.drawn()
    names = [
        re.sub("<.*?>", "", each) for each in re.findall("<th .*?>(.*?)</th>", drawn["headings"])
    ]
    cells = (
        re.findall("<td.*?>(.*?)</td>", text)
        for name, text in drawn.items()
        if name.startswith("line-")
    )
    return [dict(zip(names, each, strict=True)) for each in cells]


@pytest.mark.parametrize("style", ["", "start", "updates", "updates,start"])
@pytest.mark.parametrize("more", [{}, {"batch": "yes"}, {"batch": 7}, {"rule": "adaline"}])
def test_the_table_has_the_lines_that_an_export_has_wherever_it_is_entered(style, more):
    run = train("outlier", rounds=4, **more)
    expected = [line["step"] for line in run.table(table=style)]
    lines = StepWindow(explain(run), frozenset(filter(None, style.split(",")))).lines
    for step in range(0, run.last_step + 1, 13):
        above, below = [n for n in expected if n <= step], [n for n in expected if n > step]
        assert lines.around(step, 3) == above[-4:] + below[:3]
        assert "batch" in more or lines.count_up_to(step) == pytest.approx(len(above))
    reached = [lines.step_at(i / 400) for i in range(401)]
    assert reached == sorted(reached) and {*reached} == {*expected} - {0}


def test_a_short_run_is_whole_and_a_long_one_is_drawn_where_it_is_scrolled_to():
    assert [line["step"] for line in lines_of(Lab("#data=and"))] == list(map(str, range(1, 25)))
    lab = Lab("#data=clouds&rule=adaline")
    assert len(lines_of(lab)) < 30 and lines_of(lab)[-1]["step"] == "4000"
    lab.send(navigation.in_window, table_scrolled_to=1000)
    line = next(each for each in lines_of(lab) if each["step"] == "1000")
    expected = train("clouds", rule="adaline").table(1000)[-1]
    assert {k: float(v.replace("−", "-")) for k, v in line.items()} == pytest.approx(
        expected, rel=1e-4
    )
    first, last = (int(lines_of(lab)[i]["step"]) for i in (0, -1))
    assert re.findall(r"--lines:([\d.]+)", lab.drawn()["lines"]) == [
        f"{first - 1}.00",
        f"{4000 - last}.00",
    ]
    assert (
        "rounded to 5 digits" in lab.drawn()["table-options"]
        and "aria-current" not in lab.drawn()["lines"]
    )
    lab.do(navigation.move, -1)
    assert re.search(r'data-value="3999"[^>]* aria-current', lab.drawn()["lines"])


def test_the_weights_that_stay_in_view_are_those_of_the_unit_that_is_chosen():
    def pinned(link):
        found = re.findall('class="pin">(.*?)</th>', Lab(link).drawn()["headings"])
        return " ".join(re.sub("<.*?>", "", each) for each in found)

    assert pinned("#data=or&rule=adaline") == "w1 w2 b"
    assert pinned("#data=xor&rule=network&rounds=1") == "v1 v2 v3 v4 c"
    assert pinned("#data=xor&rule=network&rounds=1&focus=2,1") == "w21 w22 b2"
    assert pinned("#data=xor&rule=network&hidden=30&rounds=1&focus=29") == "w29,1 w29,2 b29"


def test_next_and_back_go_through_every_phase_and_the_address_follows():
    lab, seen = Lab("#data=and&rounds=1&by=phase&step=0"), []
    for _move in range(13):
        lab.do(navigation.move, 1)
        seen.append((lab.state.step, lab.state.phase, lab.state.steps_done))
        assert Lab(address(lab)).drawn()["working"] == lab.drawn()["working"]
    phases = [(step, phase, step - (phase < 3)) for step in range(1, 5) for phase in (1, 2, 3)]
    assert seen == [*phases, (4, None, 4)]
    for step, phase, _done in reversed(phases[:-1]):
        assert (lab.do(navigation.move, -1).step, lab.state.phase) == (step, phase)
    assert lab.do(navigation.move, -1).step == 0 == lab.do(navigation.move, -1).step
    lab.do(navigation.move, 1)
    assert lab.do(navigation.choose_step_size, "row").phase is None


@pytest.mark.parametrize("link", ["data=ring&rule=network", "data=xor&rule=classic", "lesson=9"])
def test_a_long_run_plays_in_about_a_hundred_moves(link):
    lab = Lab(f"#{link}")
    steps = [lab.do(navigation.play_or_pause).step]
    while lab.state.player.is_playing:
        steps.append(lab.do(navigation.tick).step)
    assert 60 < len(steps) < 130 and steps[-1] == lab.state.run.last_step
    assert all(a < b for a, b in pairwise(steps))


def test_a_short_run_or_a_chosen_speed_plays_every_move():
    for link in ("#data=and&step=0", "#data=xor&rule=classic&step=0&speed=4"):
        lab = Lab(link)
        assert navigation.speed_of(lab.state) != "sweep"
        assert [lab.do(navigation.tick).step for _move in range(24)] == list(range(1, 25))


def test_a_drag_is_one_change_and_the_plot_follows_before_any_training():
    lab = Lab("#data=and")
    for bias in ("-0.5", "-1.5"):
        lab.send(editing.hold_line, [Fraction(bias), 1, 1])
        wrong = 2 if bias == "-0.5" else 0
        assert f"b = {bias}: {wrong} wrong" in lab.drawn()["canvas"]
    lab.do(history.end_gesture)
    assert address(lab) == "#data=and&bias=-1.5&weights=1,1&step=0"
    assert lab.do(undoing.undo).draft.texts == {"data": "and"}


@pytest.mark.parametrize(
    "more", ["lock=weights", "lock=threshold", "practice=1", "embed=1", "extra=product", "rate=0"]
)
def test_there_are_no_grips_where_the_start_cannot_be_set_by_them(more):
    lab = Lab("#data=and&weights=1,1&bias=-1")
    assert 'class="grip"' in lab.drawn()["canvas"]
    lab.open(f"#data=and&weights=1,1&bias=-1&{more}")
    assert 'class="grip"' not in lab.drawn()["canvas"]


def test_the_surface_holds_still_while_starts_are_chosen_and_not_for_other_data():
    lab = Lab("#data=sine&rule=adaline&rounds=5&size=9")
    assert lab.state.training.heights is None  # Until it is looked at.
    frame = figures.space_of(state := lab.do(navigation.open_figure, "space"), state.run).frame
    corner = [Fraction(f"{frame.bottom + 0.01:.3f}"), Fraction(f"{frame.left + 0.01:.3f}")]
    state = lab.do(editing.start_in_space, corner, frame)
    assert state.run.start == pytest.approx(corner) and state.step == state.run.last_step
    assert figures.space_of(state, state.run).frame == frame
    state = lab.set("weights", "50")
    assert figures.space_of(state, state.run).frame.holds(50, float(corner[0]))


def test_a_part_changes_only_if_what_it_is_about_does():
    """The page draws a part again only then, so anything else would leave it out of date."""
    events = [
        *((navigation.move, by) for by in (1, 1, -1)),
        *((navigation.choose_step_size, size) for size in ("phase", "round")),
        *((navigation.open_figure, name) for name in ("space", "draw", "plot")),
        *((navigation.look_at, focus) for focus in ((1,), (1, 2), ())),
        *((navigation.show_all_working, is_shown) for is_shown in (True, False)),
        *((editing.set_setting, "rate", text) for text in ("x", "0.1", "0.2")),
        (navigation.type_probe, "1,1"),
    ]
    for link in (
        "data=xor&rule=network&hidden=2",
        "data=or&rule=adaline&learn=no&show=setup,plot,chart",
    ):
        lab, source, known = Lab(f"#{link}&rounds=3&test=1&grid=2x1"), Random(1), {}
        for _turn in range(60):
            lab.send(*source.choice(events))
            is_working = True
            while is_working:
                is_working = all(lab.advance() for _slice in range(source.choice([1, 400])))
                parts = {
                    each.name: (each.about, join(each.draw()))
                    for each in views.parts(lab.state, SITE)
                }
                for name in parts.keys() & known.keys():
                    assert parts[name][0] != known[name][0] or parts[name] == known[name], name
                known = parts


@pytest.mark.parametrize("more", ["scale=standard", "numbers=float64&rate=1/3"])
def test_rounding_is_said_once_and_not_on_each_cell(more):
    lab = Lab(f"#data=iris&{more}")
    assert not any("≈" in cell for line in lines_of(lab) for cell in line.values())
    assert "rounded to 6 digits" in lab.drawn()["table-options"]
    assert "rounded" not in Lab("#data=iris").drawn()["table-options"]


def test_what_is_drawn_in_a_hurry_is_put_right_once_the_steps_stop():
    lab, link = (
        Lab("#data=xor&rule=network&rounds=3&step=1"),
        "#data=xor&rule=network&rounds=3&step=",
    )
    lab.drawn()
    for step in (3, 6):
        lab.send(navigation.in_window, is_hurried=True)
        lab.send(navigation.go_to, step)
        hurried, fresh = lab.drawn(), Lab(f"{link}{step}").drawn()
        assert (hurried["neuron"] == fresh["neuron"]) == (step == 6)  # A new round has new maps.
        lab.send(navigation.in_window, is_hurried=False)
        assert lab.drawn() == fresh != hurried


def test_a_chosen_wire_stays_with_its_data_and_its_method():
    lab = Lab("#data=and&focus=1,1")
    assert lab.set("rate", "2").screen.focus == lab.set("rule", "fixed").screen.focus == (1, 1)
    assert lab.do(editing.choose_data, "or").screen.focus == ()
    lab.open("#data=and&focus=1,1")
    assert lab.set("rule", "adaline").screen.focus == ()


def test_a_surface_that_was_cancelled_is_drawn_when_it_is_asked_for_again():
    lab = Lab("#data=sine&rule=adaline&rounds=5&size=9")
    lab.send(navigation.open_figure, "space")
    lab.cancel("surface")
    assert "Try again" in lab.drawn()["canvas"] and not lab.work
    lab.do(navigation.measure_again)
    assert "Loss here" in lab.drawn()["canvas"]


def test_the_pad_answers_with_the_weights_of_the_step_on_show():
    lab = Lab(f"#rule=multiclass&grid=3x2&step=0&{LETTERS}")
    state = lab.do(navigation.type_probe, "1,1,1,0,1,0")
    assert prediction(state, state.run).endswith("= 0. Of equals, the first wins.")


def test_undo_comes_back_to_the_phase():
    lab = Lab("#data=and&step=3&phase=2")
    lab.do(editing.choose_data, "or")
    assert (lab.do(undoing.undo).step, lab.state.phase) == (3, 2)


def test_a_theme_is_chosen_for_one_link_and_may_be_the_readers_own():
    lab = Lab("#data=and&theme=dark")
    assert sharing.shared_texts(lab.do(sharing.choose_theme, ""))["theme"] == ""
    assert sharing.shared_texts(lab.open("#data=or&theme=light"))["theme"] == "light"


def test_an_exported_chart_waits_for_its_test_loss():
    lab = Lab("#data=clouds&rule=adaline&rounds=3&test=30&show=plot,export")
    lab.send(sharing.choose_format, "svg")
    assert "test: " in lab.do(sharing.choose_figure, "chart").exporting.preview.text


def test_a_row_that_is_typed_is_read_alike_by_the_pad():
    lab = Lab("#data=and&grid=2x1")
    answers = [
        prediction(lab.do(navigation.type_probe, text), lab.state.run) for text in ("1 2/2", "1")
    ]
    assert answers == ["It is taken for 1: net = 0.", "Give 2 numbers, one for each input."]


def test_the_method_list_has_one_perceptron_which_remembers_its_convention():
    lab = Lab("#data=and&rule=fixed")
    lab.set("rule", "adaline")
    choices = lab.drawn()["choices"]
    assert (
        re.findall(r'value="(\w+)">Perceptron', choices) == ["fixed"]
        and "set-convention" not in choices
    )
    lab.open("#data=or&rule=adaline")
    assert re.findall(r'value="(\w+)">Perceptron', lab.drawn()["choices"]) == ["standard"]
    rare = re.search('label="Rarer gates">(.*?)</optgroup>', choices)[1]
    assert rare.count("<option") == 10 and '"xor"' not in rare


def test_tabs_show_only_where_they_apply():
    def panes(link):
        return re.findall(r'id="pane-(\w+)"', Lab(link).drawn()["run-tab"])

    assert panes("#data=and") == ["table", "chart", "log", "dual", "hand"]
    assert (
        panes("#data=and&rule=adaline") == panes("#data=and&rule=hebb") == ["table", "log", "hand"]
    )
    assert "loss: " in Lab("#data=and&rule=adaline").drawn()["loss"]
    assert "test: " in Lab("#data=clouds&rule=sigmoid&test=5&rounds=3").drawn()["loss"]
    assert not {"code", "starts"} & {*tabs_of(Lab("#data=xor&rule=network&activation=step").state)}


def test_presenting_opens_at_the_start_and_leaving_brings_the_lab_back():
    lab = Lab("#data=and")
    assert lab.do(presenting.present).step == 0 and "choices" not in lab.drawn()
    lab.do(presenting.toggle_part, "table")
    lab.do(navigation.go_to, 24)
    again = Lab(address(lab))
    assert again.state.step == 24 and "lines" in again.drawn()
    lab.do(presenting.stop)
    assert address(lab) == "#data=and" and Lab("#data=and&present=1").state.step == 0
    lab.open("#data=or&present=1")
    lab.do(presenting.toggle_part, "table")
    lab.do(presenting.toggle_part, "step")
    assert "setup" in lab.do(presenting.stop).view.parts


def test_a_drawn_picture_gets_the_class_that_the_weights_give_it():
    lab = Lab(f"#rule=multiclass&grid=3x2&{LETTERS}")
    for row, name in enumerate("TLI"):
        state = lab.do(navigation.type_probe, as_text(pixels_of(lab.state.run.data, row)))
        assert prediction(state, state.run).startswith(f"It is taken for {name}: net[{name}]")
    assert pixels_in("1,2", state.run.data) == [0] * 6 and shades_of(state.run.data) == (
        0,
        1,
        False,
    )
    state = lab.set("scale", "standard")
    assert pixels_of(state.run.data, 1) == [1, 0, 0, 1, 1, 1]
    lab.do(editing.choose_data, "and")
    assert "grid" not in address(lab) and not lab.drawn()["notice"]
    assert "needs 6 inputs" in Lab("#data=and&grid=3x2").drawn()["notice"]


def test_a_stroke_down_the_middle_of_the_digits_grid_is_a_1():
    lab, pixels = Lab("#lesson=14&step=9999"), [0.0] * 64
    for down in range(17):
        pixels = brushed(pixels, (8, 8), (4, down / 2), Shades(0, 1, True))
    state = lab.do(navigation.type_probe, as_text(pixels))
    assert prediction(state, state.run).startswith("It is taken for 1:") and goal_is_met(state)


@pytest.mark.parametrize(
    ("number", "name", "wrong", "right"),
    [(12, "rate", "1.1", "0.5"), (13, "rounds", "1200", "100"), (13, "penalty", "0.00001", "0.01")],
)
def test_a_new_lessons_challenge_is_met_only_by_a_good_setting(number, name, wrong, right):
    lab = Lab(f"#lesson={number}")
    assert not goal_is_met(lab.state) and not goal_is_met(lab.set(name, wrong))
    assert goal_is_met(lab.set(name, right)) and lessons()[number - 1].met


@pytest.mark.parametrize("name", ["plot", "neuron", "space", "chart"])
@pytest.mark.parametrize(
    "link", ["data=xor&rule=network&hidden=2&test=1", "data=sine&rule=adaline&size=9"]
)
def test_each_figure_leaves_the_page_as_the_link_draws_it(name, link):
    lab = Lab(f"#{link}&rounds=3&step=5&phase=2&focus=1,1")
    lab.send(navigation.in_window, is_tall=True, is_hurried=True)
    lab.do(navigation.open_tab, "export")
    lab.do(sharing.choose_format, "svg")
    text = lab.do(sharing.choose_figure, name).exporting.preview.text
    assert text == train(address(lab)).export("svg", show=name, step=5, phase=2, focus="1,1")
    assert (
        "<style" not in text
        and "--paper: #14181f" in lab.do(sharing.choose_theme, "dark").exporting.preview.text
    )


def test_an_svg_of_no_figure_is_an_error_that_names_the_runs_own():
    with pytest.raises(InputError, match=r"figures are: plot, neuron, chart\.$"):
        train("and").export("svg", show="space")
    both = train("and").export("svg", show="plot,controls,neuron")
    assert "Plot of 4 rows" in both and "Neuron with" in both


@pytest.mark.parametrize("show", ["hand", "controls", "space", "space,controls", "setup,data"])
def test_a_figure_file_is_never_blank(show):
    page = train("and").export("html", show=show)
    assert 'class="plot"' in page and "Step 0 of 24" in page


def test_a_figure_file_can_go_by_phase_and_have_one_theme():
    run = train("xor", rule="network")
    text = run.figure(by="phase", theme="light")
    assert re.findall('name="page".*?aria-label="(.*?)"', text)[:2] == [
        "Step 0 of 1,600",
        "Step 1 of 1,600 (1/6)",
    ]
    assert "Only steps 1 to 10 are shown." in text and text.count('type="radio"') == 61
    assert "prefers-color-scheme" not in text and "prefers-color-scheme" in run.figure()
    assert "Network with" in text and "Chart of rounds" in text
    assert html.unescape(re.search('srcdoc="(.*?)"', text._repr_html_(), re.DOTALL)[1]) == text
    lab = Lab("#data=and&step=7")
    lab.do(sharing.toggle_part, "controls")
    assert outputs.export_of(lab.state, "html", SITE).view.step == 7


def test_pandas_takes_the_table():
    run = train(
        [[1, 2, "a"], [3, 1, "1/2"]], names=["net", "b", "y"], rule="multiclass", rate="1/3"
    )
    frame = pd.DataFrame(run.table(table="start"))
    assert len(frame) == run.last_step + 1 and {*frame["target"][1:]} == {"a", "1/2"}
    assert frame.iloc[-1, -6:].tolist() == [float(each) for unit in run.units for each in unit]
    rows = train([[1, 2, 0], [3, 1, 1]], names=["net", "x", "y"], tie="mistake").table(1)
    assert [(line["net"], line["net (2)"], line["output"]) for line in rows] == [(1, 0, None)]
    assert "Lines shown: 1 of 1." in rows._repr_html_()
