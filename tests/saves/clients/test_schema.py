import json
from typing import get_args

import attrs
import pytest
from hypothesis import given
from jsonschema import Draft202012Validator

import machikoro as mk
from machikoro import analysis, arena
from tests.scenes import untidy_walk
from tests.strategies import any_state, seeds

SCHEMA = mk.json_schema()
WHOLE = Draft202012Validator(SCHEMA)
REFERENCES = SCHEMA["discriminator"]["mapping"]


def validate(thing):
    """Go by the discriminator, which is many times quicker than trying every type."""
    data = mk.to_dict(thing)
    assert json.loads(json.dumps(data)) == data
    WHOLE.evolve(schema={"$ref": REFERENCES[data["type"]]}).validate(data)


def test_it_is_a_schema_and_plain_json():
    Draft202012Validator.check_schema(SCHEMA)
    assert json.loads(json.dumps(SCHEMA)) == SCHEMA


def test_every_class_has_a_type_of_its_own():
    public = [getattr(mk, name) for name in mk.__all__]
    bases = (mk.Event, mk.Action)
    kinds = {k.__name__ for k in public if type(k) is type and k.__base__ in bases}
    kinds |= {"State", "Rules", "Establishment", "Landmark", "Refusal", "Activation"}
    kinds |= {"City", "CardSummary", "Advice", "Mistake", "Review", "Settlement", "Rollout"}
    assert {ref.rpartition("/")[2] for ref in REFERENCES.values()} == {*kinds, "Resign", "Adjust"}
    assert len(SCHEMA["oneOf"]) == len(REFERENCES)
    assert len(SCHEMA["$defs"]["Effect"]["oneOf"]) == len(get_args(mk.effects.Effect))


@given(any_state, seeds)
def test_all_that_a_game_emits_is_valid(state, seed):
    things, last = [*state.rules.cards.values()][seed % 9 :: 9], state
    for before, action, last, events in untidy_walk(state, seed, 60):  # noqa: B007
        things += events
        if isinstance(action, mk.Action):
            things += [action, mk.why_not(before, "build mine") or action]
        if before.phase == "roll":
            things += mk.explain_roll(before, [seed % 6 + 1])
        if before.asking:
            things.append(before)
    for thing in (last, *{(type(t), getattr(t, "reason", 0)): t for t in things}.values()):
        validate(thing)


@pytest.mark.parametrize("name", mk.RULESETS)
def test_the_bundled_rules_are_valid(name):
    validate(mk.load_rules(name))


def test_every_action_and_step_of_the_host_is_exactly_one_of_the_choices():
    game = mk.Game(3, "deluxe", seed=0)
    game.play("roll 1")
    game.adjust(0, 1, add=["winery:closed"], remove=["bakery"])
    game.resign(1)
    for action in {a.verb: a for a in (*mk.all_actions("deluxe", 3), *game.history)}.values():
        WHOLE.validate(mk.to_dict(action))


@pytest.mark.parametrize(
    "changes",
    [
        {"type": "won"},
        {"type": "nothing"},
        {"phase": "lunch"},
        {"coins": ["2", 2]},
        {"market": {"mine": None}},
        {"cities": [{}]},
        {"seed": 1},
    ],
)
def test_wrong_data_is_not_valid(changes):
    data = mk.to_dict(mk.new_game(2))
    assert WHOLE.is_valid(data)
    assert not WHOLE.is_valid(data | changes)


def test_neither_a_users_class_nor_their_edit_changes_the_schema():
    @attrs.frozen
    class Chatted(mk.Event):
        text: str

    assert mk.to_dict(Chatted("hi")) == {"type": "chatted", "text": "hi"}
    mk.json_schema()["$defs"]["State"]["properties"].clear()
    assert mk.json_schema() == SCHEMA
    assert SCHEMA["$defs"]["State"]["properties"]


def test_a_custom_effect_is_emitted_without_its_function():
    effect = mk.effects.Custom(name="nobody", pay=lambda *_: [], text="Nothing happens.")
    rules = mk.load_rules("harbor", cards={"ranch": {"effect": effect}}, piles=8, seat_bonus=[0, 1])
    validate(rules)
    data = mk.to_dict(rules)["establishments"]["ranch"]["effect"]
    assert (data["name"], [*data]) == ("nobody", ["kind", "name", "text", "when"])
    assert mk.from_dict(mk.to_dict(mk.new_game(2, rules)), rules) == mk.new_game(2, rules)


def test_what_analysis_finds_is_valid_and_keeps_its_figures():
    game = arena.play_game(["random", "greedy"], "harbor", seed=3, max_turns=12)
    review = analysis.review(game)
    mistake = review.mistakes[0][0]
    advice = analysis.advise(mistake.state)
    for thing in (review, mistake, *advice, *game.state.cities, *game.summary()[0].values()):
        validate(thing)
        WHOLE.validate(mk.to_dict(thing))

    data = mk.to_dict(review)
    assert data["mistakes"][0][0] == mk.to_dict(mistake)
    assert (data["luck"], data["given_up"]) == ([*review.luck], [*review.given_up])
    assert mk.from_dict(data["mistakes"][0][0]["state"], "harbor") == mistake.state
    assert mk.to_dict(advice[0])["action"] == mk.to_dict(mistake.best)
    assert mk.to_dict(advice[0])["win_chance"] == advice[0].win_chance


def test_a_city_alone_is_what_its_state_shows_with_a_type():
    state = mk.position([0, 0], [["winery:closed", "airport", "harbor"], []], "deluxe")
    assert mk.to_dict(state.cities[0]) == {"type": "city", **mk.to_dict(state)["cities"][0]}
