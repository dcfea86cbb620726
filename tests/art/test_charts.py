import io
import math
import pickle
import subprocess
import sys
from fractions import Fraction as F
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image, ImageColor

from muppetnb.chance import Chain, Die, Sample, Spinner, TooBig, together
from muppetnb.chance.diagrams.venn import venn_diagram
from muppetnb.chance.events import NO_EVENT
from muppetnb.chance.proportion import Proportion
from muppetnb.charts import Chart, classroom, fonts, many_classes, style
from muppetnb.games.fraggle_rock.experiments import both_dice, rolls_per_jump, well_jump
from muppetnb.games.muppet_show.experiments import script

pytestmark = pytest.mark.filterwarnings("error")

JUMP = well_jump()
SIX = Die(range(1, 7))
COIN = Die(["heads", "tails"], name="coin")
AWKWARD = ['$\\oops{$ <b>"', "🐸", "中", "x" * 500, None, 2.5]
ODD = Die(AWKWARD, name="$\\oops{$")


@pytest.fixture
def figures(monkeypatch):
    """The figures behind the charts drawn in this test."""
    drawn, paint = [], Chart.of
    monkeypatch.setattr(Chart, "of", lambda figure, words: drawn.append(figure) or paint(figure, words))
    return drawn


def words_in(figure):
    return [text.get_text() for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


def words_in_svg(svg):
    texts = ElementTree.fromstring(svg).findall(".//{*}text")
    return [text.text.replace("\u2067", "").replace("\u2069", "") for text in texts]


def area(chart, colour):
    pixels = np.asarray(Image.open(io.BytesIO(chart.png)).convert("RGB"), dtype=int)
    return int((abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 6).sum())


def test_no_event_is_still_no_event_in_the_process_that_draws():
    assert pickle.loads(pickle.dumps(NO_EVENT)) is NO_EVENT


@pytest.mark.slow
def test_a_chart_shows_itself_and_saves(tmp_path):
    chart = JUMP.plot()
    data, metadata = chart._repr_mimebundle_()
    assert data["text/plain"] == repr(chart) == chart.description
    assert "pool: 2/5 = 40%" in chart.description
    assert metadata["image/png"]["width"] == chart.width
    chart.save(tmp_path / "jump.png")
    assert Image.open(io.BytesIO((tmp_path / "jump.png").read_bytes())).width == 2 * chart.width
    chart.save(tmp_path / "jump.PDF")
    assert (tmp_path / "jump.PDF").read_bytes().startswith(b"%PDF")
    assert b"/Subtype /Image" not in chart.pdf
    chart.save(tmp_path / "jump.svg")
    assert "pool" in words_in_svg((tmp_path / "jump.svg").read_text("utf-8"))
    assert pickle.loads(pickle.dumps(JUMP.plot())).svg == chart.svg
    with pytest.raises(ValueError, match=r"jump\.svg, jump\.pdf or jump\.png"):
        chart.save(tmp_path / "jump.doc")
    with pytest.raises(ValueError, match="can't be saved as"):
        chart.save(tmp_path / "no such folder" / "jump.svg")


def test_bars_are_as_tall_as_their_chances(figures):
    chart = JUMP.plot("pool")
    (axes,) = figures[0].axes
    assert [bar.get_height() for bar in axes.patches] == [0.2, 0.2, 0.2, 0.4]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Outcome", "Chance")
    assert "Highlighted: pool, with chance 2/5 = 40%." in chart.description
    assert area(chart, style.ORANGE) / area(chart, style.SKY) == pytest.approx(2 / 3, abs=0.03)


def test_the_exact_law_is_laid_over_a_sample_even_where_nothing_came_up(figures):
    Sample({"pool": 3, "back 4": 1}, JUMP).plot()
    (axes,) = figures[0].axes
    assert [bar.get_height() for bar in axes.patches] == [0.25, 0, 0, 0.75]
    assert list(axes.lines[0].get_ydata()) == [0.2, 0.2, 0.2, 0.4]


def test_a_count_stands_by_its_bar_and_not_by_a_far_off_exact_mark(figures):
    Sample({"heads": 9, "tails": 1}, COIN).plot()
    (axes,) = figures[0].axes
    assert {text.get_text(): text.xy[1] for text in axes.texts} == {"9": 0.9, "1": 0.1}


def test_many_numbers_share_bars_and_lose_no_chance(figures):
    Die(range(1000)).plot(range(250))
    (axes,) = figures[0].axes
    event, rest = ([bar.get_height() for bar in bars] for bars in axes.containers)
    assert (sum(event), sum(rest)) == pytest.approx((0.25, 0.75))
    assert "7 wide" in axes.get_ylabel()


def test_until_says_what_it_left_out(figures):
    wait = JUMP.until("pool")
    assert "left out: 0.0784%" in wait.plot().description
    assert "left out: 0.0784%" in figures[0].axes[0].get_xlabel()
    assert "left out of the picture, with 243/3125" in wait.tree().description


def test_the_exact_answer_can_stay_hidden(figures):
    sample = Sample(["pool"] * 3 + ["back 4"] * 4, JUMP)
    charts = [sample.plot(exact=False), sample.convergence("pool", exact=False)]
    charts.append(JUMP.classes(3, 7, seed=1).plot("pool", exact=False))
    said = " ".join([*map(repr, charts), *(text for figure in figures for text in words_in(figure))])
    assert "exact" not in said.lower()
    assert "2/5" not in said
    assert "2/5 = 40%" in sample.convergence("pool").description


def test_convergence_follows_the_trials_in_order(figures):
    Sample([1, 0, 0, 1]).convergence(1)
    assert list(figures[0].axes[0].lines[0].get_ydata()) == pytest.approx([1, 1 / 2, 1 / 3, 1 / 2])


def test_classes_whose_interval_misses_stand_out():
    chart = many_classes([Sample({1: 40, 0: 60}), Sample({1: 90, 0: 10})], 1, F(2, 5))
    assert "1 of their 2 intervals hold" in chart.description
    assert area(chart, style.VERMILION)


def test_the_tree_of_the_jump(figures):
    assert JUMP.tree("pool").description.splitlines()[1:-1] == [
        "start, then green die:",
        "  turn (1/6) → roll again",
        "  2 (1/6) → pool; 1/6 ÷ 5/6 = 1/5; highlighted",
        "  3 (1/6) → pool; 1/6 ÷ 5/6 = 1/5; highlighted",
        "  4 (1/6) → back 4; 1/6 ÷ 5/6 = 1/5",
        "  5 (1/6) → back 5; 1/6 ÷ 5/6 = 1/5",
        "  6 (1/6) → back 6; 1/6 ÷ 5/6 = 1/5",
        "P(pool) = 1/5 + 1/5 = 2/5 = 40%",
    ]
    assert {"roll again", "1/6", "P(pool) = 1/5 + 1/5 = 2/5 = 40%"} <= set(words_in(figures[0]))


def test_tries_are_named_after_their_outcomes():
    assert "not turn (5/6) → 1" in rolls_per_jump().tree().description
    high = SIX.count(lambda face: face > 4, 1).tree().description
    assert "5 or 6 (2/6) → 1" in high
    assert "other (4/6) → 0" in high
    assert "False (2/6) → 0" in SIX.map(lambda face: face > 2).count(True, 1).tree().description


def test_a_condition_rules_paths_out():
    tree = COIN.repeat(2).given(lambda pair: "heads" in pair).tree(("heads", "heads")).description
    assert "tails (1/2) → ruled out" in tree
    assert "1/2 × 1/2 ÷ 3/4 = 1/3; highlighted" in tree


@pytest.mark.slow
@pytest.mark.parametrize(
    ("experiment", "event", "total"),
    [
        (SIX.repeat(3).map(sum), 10, "1/8 = 12.5%"),
        (SIX.repeat(50).map(lambda rolls: sum(rolls)), 175, "Simulate it"),
        (JUMP.count("pool", 1000), 400, "≈ 2.57%"),
        (JUMP.until("pool"), {1, 9}, "2/5 + 0.672% = 794372/1953125"),
        (Die(range(5000)), range(1000), "1/5 = 20%"),
    ],
)
def test_large_trees_fold_and_still_add_up(experiment, event, total):
    chart = experiment.tree(event)
    assert "folded away" in chart.description
    assert total in chart.description
    assert max(Image.open(io.BytesIO(chart.png)).size) <= 2 * 1100


def test_two_way_tables():
    acts = script().table("own 3").description
    assert "Act down the side, Scene along the top" in acts
    assert acts.count("(shaded)") == 6
    assert (
        "9 cells: P(the event) = 21/36 = 7/12" in both_dice().table(lambda roll: "turn" in roll).description
    )
    assert "6 cells: P(7) = 6/35" in SIX.repeat(2).again_on((6, 6)).map(sum).table(7).description
    high = COIN.then(lambda side: SIX.map(lambda face: (side, face > 4)))
    assert "heads with False: 1/3; True: 1/6. Total 1/2." in high.table(pairs=True).description
    with pytest.raises(ValueError, match="needs two stages"):
        JUMP.table()
    with pytest.raises(TooBig, match="room for"):
        Die(range(30)).repeat(2).table()


def test_chain_diagrams(monkeypatch):
    ruin = Chain(1, lambda n: None if n in (0, 3) else Spinner({n - 1: 0.6, n + 1: 0.4}))
    assert ruin.plot().description.splitlines()[1:3] == ["0 is an end.", "From 1: to 0 3/5, to 2 2/5."]
    shown = []
    monkeypatch.setattr("IPython.display.publish_display_data", lambda data, *_: shown.append(data))
    ruin._ipython_display_()
    assert [set(data) for data in shown] == [{"image/png", "text/plain"}, {"text/html"}]
    assert "0 is an end." in shown[1]["text/html"]
    long = Chain(0, lambda n: None if n >= 500 else Die([n + 1, n + 2])).plot()
    assert "From 4: to 5 … 499 1." in long.description
    assert long.width < 900


@pytest.mark.parametrize(
    "draw",
    [
        lambda: ODD.plot(AWKWARD[0]),
        lambda: ODD.tree(AWKWARD[0]),
        lambda: together(ODD, ODD).table((AWKWARD[0], None)),
        lambda: ODD.venn(AWKWARD[0], AWKWARD[1:4], shade="A"),
        lambda: ODD.tree(AWKWARD[0], out_of=60, blank=True),
        lambda: ODD.simulate(1, seed=1).convergence(AWKWARD[:4]),
        lambda: many_classes(ODD.classes(6, 5, seed=1), AWKWARD[0], names=AWKWARD),
        lambda: Chain(AWKWARD[0], lambda state: None if state == "🐸" else ODD).plot(),
    ],
)
def test_users_text_stays_text_and_inside_the_picture(draw, figures):
    chart = draw()
    assert any("$\\oops{$" in text for text in words_in(figures[0]))
    assert any("$\\oops{$" in text for text in words_in_svg(chart.svg))
    assert "<b>" not in chart.html() + chart.svg
    assert chart.width < 1300


@pytest.mark.slow
@pytest.mark.parametrize(
    "experiment", [Die([1]), SIX.repeat(0), SIX.count(6, 0), SIX.count(7, 3), Spinner({1: 1, 10**400: 1e-30})]
)
def test_the_smallest_experiments_draw(experiment):
    outcome = next(iter(experiment.exact()))
    sample = experiment.simulate(3)
    charts = [experiment.tree(outcome), sample.plot(), sample.convergence(outcome)]
    assert all(area(chart, style.INK) for chart in charts)


def test_charts_leave_matplotlibs_settings_alone_and_ignore_a_dark_style():
    before = dict(matplotlib.rcParams)
    with matplotlib.rc_context({"figure.facecolor": "black", "text.color": "white"}):
        assert area(JUMP.plot(), "#000000") < 1000
    assert dict(matplotlib.rcParams) == before


NAMES = ["王小明", "سارة", "अनन्या", "🐸"]


@pytest.mark.parametrize(
    "draw",
    [
        lambda who: who.plot(),
        lambda who: who.tree(NAMES[1]),
        lambda who: together(who, COIN).table(),
        lambda who: who.venn(NAMES[0], NAMES[1], show="outcomes"),
        lambda who: Chain("start", lambda state: who if state == "start" else None).plot(),
        lambda who: classroom.side_by_side("Ours", [classroom.Estimate(name, 0.5) for name in NAMES], None),
    ],
)
def test_names_in_any_script_reach_the_browser_as_text(draw):
    data, _ = draw(Die(NAMES))._repr_mimebundle_()
    written = " ".join(words_in_svg(data["image/svg+xml"]))
    assert all(name in written for name in NAMES)
    assert "image/png" not in data


def test_arabic_words_leave_the_numbers_beside_them_in_order():
    assert "P(\u2067سارة علي\u2069) = 1/2" in Die(["سارة علي", "Bo"]).tree("سارة علي").svg


def test_control_characters_cannot_break_the_svg():
    assert "a\ufffdb\ufffd" in words_in_svg(Die(["a\x00b\ud800", "c"]).plot().svg)


@pytest.mark.parametrize("kind", ["png", "pdf"])
def test_a_file_that_needs_a_font_says_so_and_is_not_written(kind, tmp_path):
    in_no_font = "\U0003134a"
    with pytest.raises(ValueError, match=rf"needs a font with {in_no_font}.*\.svg"):
        Die([in_no_font, "b"]).plot().save(tmp_path / f"names.{kind}")
    assert not list(tmp_path.iterdir())


def test_a_file_takes_letters_from_another_font_on_this_computer():
    script_g = "ℊ"  # in matplotlib's STIX fonts, but not in its usual one
    assert fonts.lacking(script_g)
    assert Die([script_g, "b"]).plot().png != Die(["g", "b"]).plot().png


@pytest.mark.parametrize(
    "draw",
    [
        lambda even: even.plot(2),
        lambda even: even.tree(2),
        lambda even: even.tree(2, blank=True),
        lambda even: even.venn(2, {2, 4}),
        lambda even: even.then(lambda _: COIN).table(),
        lambda even: even.map(str).simulate(20, seed=1).plot(exact=False),
        lambda even: even.simulate(20, seed=1).convergence(2),
        lambda even: even.classes(3, 20, seed=1).plot(2),
    ],
)
def test_a_conditional_chart_says_what_is_given(draw):
    chart = draw(SIX.given({2, 4, 6}))
    assert "Given: 2, 4 or 6." in chart.description
    assert "Given: 2, 4 or 6." in words_in_svg(chart.svg)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: JUMP.plot("Pool"),
        lambda: JUMP.tree("Pool"),
        lambda: JUMP.tree("Pool", blank=True),
        lambda: JUMP.venn("back 4", "Pool"),
        lambda: COIN.then(lambda _: JUMP).table("Pool"),
        lambda: JUMP.simulate(20, seed=1).plot("Pool"),
        lambda: JUMP.simulate(20, seed=1).convergence("Pool"),
        lambda: JUMP.classes(2, 20, seed=1).plot("Pool"),
    ],
)
def test_a_mistyped_event_is_refused(draw):
    with pytest.raises(ValueError, match="'pool'"):
        draw()


def test_the_normal_curve_has_the_bars_mean_spread_and_area(figures):
    chart = COIN.count("heads", 16).map(lambda heads: 2 * heads).plot(normal=True)
    across, up = figures[0].axes[0].lines[0].get_data()
    assert across[np.argmax(up)] == pytest.approx(16, abs=0.1)
    assert max(up) == pytest.approx(2 / (4 * math.sqrt(2 * math.pi)), rel=1e-3)
    assert "mean 16, sd 4" in chart.description
    assert "mean 2.5, sd 1.29" in Sample([1, 2, 3, 4]).plot(normal=True).description
    with pytest.raises(ValueError, match="Only numbers"):
        COIN.plot(normal=True)
    with pytest.raises(ValueError, match="outcomes that vary"):
        Die([3]).plot(normal=True)


def test_figures_are_rounded_alike_and_a_narrow_interval_has_two_ends():
    assert "31.3%" in Sample({1: 5, 0: 11}).convergence(1).description
    chart = Sample({1: 23, 0: 57}).convergence(1)
    assert "28.8%" in chart.description
    assert "So far: 1, 28.8%" in words_in_svg(chart.svg)
    for words in (
        Sample({"pool": 4_000_000, "back 4": 6_000_000}).convergence("pool").description,
        classroom.pooling([(4_000_000, 10_000_000)], None).description,
    ):
        assert "39.97% to 40.03%" in words


def test_an_interval_plot_fills_its_picture(figures):
    classroom.shares_of_wins({"a": Proportion(55, 100), "b": Proportion(45, 100)}, 0.02).html()
    assert figures[0].axes[0].get_position().height > 0.35


def test_a_venn_diagram_is_shaded_just_where_it_is_told():
    events = {1, 2, 3}, {2, 3, 4}, {3, 4, 5}
    pixels = Image.open(io.BytesIO(SIX.venn(*events, shade="(A ∩ B) ∪ (C' ∩ A' ∩ B')").png)).convert("RGB")
    for region in venn_diagram(SIX, events).regions:
        x, y = region.middle
        is_shaded = pixels.getpixel((2 * (x + 16), 2 * (y + 16 + 13)))[2] < 200
        assert is_shaded == (region.slot.id in ("AB", "ABC", "outside"))


@pytest.mark.slow
@pytest.mark.parametrize("out_of", [None, 4900])
def test_a_blank_picture_holds_no_answer_and_no_highlight(out_of):
    twice = Spinner({"red": 3, "blue": 4}, name="spin").repeat(2)
    same, options = {("red", "red"), ("blue", "blue")}, {"blank": True, "out_of": out_of}
    venn = twice.venn(same, ("red", "red"), shade="A", **options)
    for chart in (twice.tree(same, **options), twice.table(same, **options), venn):
        shown = " ".join([chart.description, *words_in_svg(chart.svg)]).replace("4,900", "")
        assert not any(map(str.isdigit, shown))
        assert "highlighted" not in shown
        assert "shaded" not in shown.lower()
        assert not area(chart, style.ORANGE) + area(chart, style.PALE_ORANGE)


@pytest.mark.slow
def test_matplotlib_is_loaded_for_the_first_chart_and_not_before():
    code = """if True:
        import importlib, pkgutil, sys, muppetnb
        for package in ("widgets", "lessons", "art"):
            folder = f"{muppetnb.__path__[0]}/{package}"
            for module in pkgutil.walk_packages([folder], f"muppetnb.{package}."):
                importlib.import_module(module.name)
        assert "matplotlib" not in sys.modules
        muppetnb.well_jump().plot()
        assert "matplotlib" in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], check=True)
