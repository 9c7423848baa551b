import pytest

import machikoro as mk


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("Баркас", "mackerel_boat"),
        ("баркаса", "mackerel_boat"),
        ("Tuna", "tuna_boat"),
        ("parc", "park"),
        ("cheese factroy", "cheese_factory"),
    ],
)
def test_an_unknown_name_suggests_the_card_with_the_nearest_name_or_word(name, card):
    with pytest.raises(mk.MachiKoroError, match=f"did you mean '{card}'"):
        mk.load_rules("deluxe").find(name)
