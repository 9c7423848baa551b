"""The words and the chart for advice and reviews, from figures that are made up here."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import attrs
import pytest

import machikoro as mk
from machikoro import analysis, arena, display, odds
from machikoro._findings import Option

NAMES = ["Ann", "Bob"]
SVG = "{http://www.w3.org/2000/svg}"


def advice(state, **chances):
    ranking = tuple(Option(mk.parse_action(a.replace("__", " ")), p) for a, p in chances.items())
    return [analysis.Advice(*each[:2], state=state, ranking=ranking) for each in ranking]


def building(coins=9, city=(), rules="base"):
    return mk.resolve_roll(mk.position([coins, 0], [city, []], rules), [5]).state


def review():
    mistakes = [
        analysis.Mistake(turn, building(), mk.Build("cafe"), mk.Build("ranch"), loss)
        for turn, loss in ((2, 0.104), (4, 0.05), (6, 0.04))
    ]
    return analysis.Review(
        state=mk.resign(building(), 1).state,
        chances=((0.5, 0.5), (0.3, 0.7), (1.0, 0.0)),
        luck=(0.414, -0.414),
        mistakes=((attrs.evolve(mistakes[0], loss=0.004),), tuple(mistakes)),
        gifts=(0.194, 0.004),
        outside=(0.0, 0.0),
    )


def test_advice_gives_the_income_and_the_alternatives():
    ranch, bakery, end = advice(building(), build__ranch=0.541, build__bakery=0.52, end=0.49)
    assert display.describe(ranch).splitlines() == [
        "Build Ranch: 54.1% to win. It adds 0.33 coins a round.",
        "Next best: Build Bakery (52.0%). End turn: 49.0%.",
    ]
    assert display.describe(bakery, lang="ru").splitlines() == [
        "Построить: Пекарня — шанс на победу 52,0%. Добавляет 0,33 монеты за круг.",
        "Лучший ход — Построить: Ферма (54,1%). Закончить ход — 49,0%.",
    ]
    assert display.describe(end).splitlines() == [
        'End turn: 49.0% to win. "Build Ranch" would cost 1 coin, and bring +0.33 a round.',
        "Best: Build Ranch (54.1%).",
    ]
    assert len(display.describe([ranch, bakery, end]).splitlines()) == 3


def test_advice_says_when_a_choice_makes_no_difference():
    ranch, *_ = advice(building(), build__ranch=0.5, build__bakery=0.5, end=0.4)
    assert display.describe(ranch).endswith(
        "\nJust as good: Build Bakery (50.0%). End turn: 40.0%."
    )
    ranch, _ = advice(building(), build__ranch=0.5, end=0.5)
    assert display.describe(ranch).endswith("\nThe choice makes no difference to your chances.")


@pytest.mark.parametrize(
    ("state", "action", "reason"),
    [
        (building(), "build__train_station", "to win. You may roll two dice."),
        (
            building(22, ["train_station", "shopping_mall", "amusement_park"]),
            "build__radio_tower",
            "It wins the game.",
        ),
        (
            mk.resolve_roll(mk.position([0, 3], [["tv_station"], []], "base"), [6]).state,
            "take__1",
            "Take from Player 2: 50.0% to win. At once, +3 coins.",
        ),
    ],
)
def test_each_kind_of_action_has_its_reason(state, action, reason):
    assert reason in display.describe(*advice(state, **{action: 0.5}))


@pytest.mark.parametrize(
    ("chance", "text"),
    [(1, "100%"), (0.99999, "over 99.9%"), (0.001, "0.1%"), (1e-6, "under 0.1%"), (0, "0%")],
)
def test_only_a_certainty_is_called_one(chance, text):
    assert display.describe(*advice(building(), end=chance)) == f"End turn: {text} to win."


def test_a_reason_is_worked_out_only_when_asked_and_may_be_too_hard(monkeypatch):
    asked = []

    def too_hard(before, after, dice, card):
        asked.append(after.cities[0][1])
        raise mk.MachiKoroError("too many choices")

    monkeypatch.setattr(odds, "change_in_income", too_hard)
    ranch = next(each for each in analysis.advise(building()) if each.action == mk.Build("ranch"))
    assert asked == []
    assert "to win. On anyone's roll: get 1 coin from the bank.\n" in display.describe(ranch)
    assert asked == [1], "the city has one Ranch"
    _, end = advice(building(), build__ranch=0.54, end=0.49)
    assert display.describe([end]) == "End turn: 49.0% to win.", "an unknown income is not 0"


@pytest.mark.parametrize("rules", ["deluxe", "machi_koro_2"])
def test_advice_is_worded_by_its_own_rules(rules):
    game = arena.play_game(["random", "random"], rules, seed=1, max_turns=3)
    game.adjust(game.state.active, coins=30)
    if game.state.phase == "roll":
        game.play("roll 1")
    rated = analysis.advise(game.state)
    lines = display.describe(rated, lang="ru").splitlines()
    for line, each in zip(lines, rated, strict=True):
        assert line.startswith(display.label(each.action, rules, "ru"))


def test_a_review_adds_up_and_tells_the_two_worst_mistakes_that_matter():
    assert display.describe(review(), names=NAMES).splitlines() == [
        "Ann has won. Turns reviewed: 2.",
        "Ann: 50% → 100% (luck +41, own choices 0, others' choices +19, revised forecast −10)",
        "Bob: 50% → 0% (luck −41, own choices −19, revised forecast +10)",
        "  Turn 2: Build Café (−10.4, a blunder). Better: Build Ranch",
        "  Turn 4: Build Café (−5.0, a mistake). Better: Build Ranch",
        "Each figure is how many percentage points the chance to win rose or fell.",
        "The revised forecast is the program's correction of its own estimate.",
    ]
    assert "Ход 2. Построить: Кафе (−10,4, грубая ошибка)" in display.describe(review(), lang="ru")


def test_a_review_with_no_revised_forecast_has_no_note_on_it():
    exact = attrs.evolve(review(), luck=(0.31, -0.31))
    assert "revised forecast" not in display.describe(exact)


@pytest.mark.parametrize("lang", display.LANGUAGES)
@pytest.mark.parametrize("players", range(2, 6))
def test_every_printed_line_of_a_review_adds_up(players, lang):
    game = arena.play_game(["greedy"] * players, "online", seed=4, max_turns=10 * players)
    game.adjust(0, coins=9)
    game.resign(1)
    result = analysis.review(game)
    lines = [line for line in display.describe(result, lang=lang).splitlines() if "→" in line]
    for line, drift in zip(lines, result.drift, strict=True):
        first, last = map(int, re.findall(r"(\d+)%", line))
        parts = [int(n.replace("−", "-")) for n in re.findall(r"[+−]\d+", line)]
        assert first + sum(parts) == pytest.approx(last, abs=1), line  # "Under 1%" may be 0.
        assert abs(drift) < 0.03 or parts[-1] == pytest.approx(100 * drift, abs=3), line


@pytest.mark.parametrize(
    ("loss", "grade"),
    [(0.02, "too close to call"), (0.021, "doubtful"), (0.041, "a mistake"), (0.081, "a blunder")],
)
def test_a_loss_is_graded_and_listed_only_if_it_is_more_than_the_error_of_advice(loss, grade):
    mistake = attrs.evolve(review().mistakes[0][0], loss=loss)
    line = display.describe(mistake)
    assert f", {grade})" in line
    text = display.describe(attrs.evolve(review(), mistakes=((mistake,), ())))
    assert (line in text) == (loss > 0.02)


def test_the_chart_plots_every_turn_and_keeps_names_as_text():
    picture = ElementTree.fromstring(display.svg(review(), names=["<script>&", "B\x00"]))
    assert {"<script>&", "B\ufffd"} <= set(picture.itertext())
    ann, _, bob, _ = picture.iter(f"{SVG}polyline")
    assert ann.get("points") == "54,146 208,186 362,46"
    assert bob.get("points") == "54,146 208,106 362,246"


def test_five_lines_differ_in_more_than_color_even_before_the_first_turn():
    picture = ElementTree.fromstring(analysis.review(mk.Game(5))._repr_svg_())
    assert len({line.get("stroke-dasharray") for line in picture.iter(f"{SVG}polyline")}) == 5


def test_display_does_not_load_the_evaluator():
    code = "import sys, machikoro.display; sys.exit('machikoro.analysis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_review_is_not_mistaken_for_a_game():
    with pytest.raises(mk.MachiKoroError) as caught:
        mk.legal_actions(review())
    assert "pass its" not in str(caught.value)
