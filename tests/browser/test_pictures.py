"""The library can only estimate how wide text is. A browser measures it."""

import re

import pytest

import machikoro as mk
from machikoro import display
from machikoro.display.sheets import sheets

# A text belongs to the nearest group that has a rectangle of its own: a card, a tile or a panel.
# A line's box reaches a little above and below its letters, so boxes may touch by a pixel.
FAULTS = """() => [...document.querySelectorAll("svg")].flatMap(picture => {
    const box = node => node.getBoundingClientRect();
    const inside = (a, b) =>
        a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const texts = [...picture.querySelectorAll("text")].map(node => ({
        words: node.textContent,
        box: box(node),
        frame: box(node.closest(":has(> rect)").querySelector(":scope > rect")),
    }));
    if (!texts.some(text => text.box.width > 0)) return ["no text was drawn"];
    return texts.flatMap((text, n) => [
        ...(inside(text.box, text.frame) && inside(text.box, box(picture))
            ? [] : [`${text.words} sticks out`]),
        ...texts.slice(0, n).filter(other => overlap(text.box, other.box))
            .map(other => `${text.words} overlaps ${other.words}`),
    ]);
})"""


def faults(page, pictures):
    page.set_content("".join(pictures))
    assert page.locator("svg").count() == len(pictures)
    return page.evaluate(FAULTS)


def test_the_measuring_finds_faults(page):
    picture = """<svg width="300" height="99"><g><rect width="50" height="99"/>
        <text y="20">much too long</text><text y="60">a</text><text y="65">b</text></g></svg>"""
    assert faults(page, [picture]) == ["much too long sticks out", "b overlaps a"]


@pytest.mark.parametrize("lang", display.LANGUAGES)
def test_the_text_of_every_card_fits(page, lang):
    pictures = {
        display.svg(card, rules, lang, closed=closed)
        for rules in map(mk.load_rules, mk.RULESETS)
        for card in (*rules.establishments.values(), *rules.landmarks.values())
        for closed in (False, True)
    }
    assert faults(page, sorted(pictures)) == []


@pytest.mark.parametrize("lang", display.LANGUAGES)
def test_the_text_of_a_late_five_player_table_fits(page, lang):
    rules = mk.load_rules("deluxe", market="open")
    city = [*rules.establishments, "winery:closed", "harbor", "train_station", "shopping_mall"]
    names = ["Ш" * 200, "W" * 200, "Константин Константинопольский " * 9, "m@%" * 70, "O" * 200]
    pictures = []
    for active in range(5):
        cities = [city if seat == active else [*city[:-4], *city[-3:]] for seat in range(5)]
        state = mk.position(
            [0, 7, 42, 365, 12345], cities, rules, active, invested=[0, 1, 12, 123, 1234]
        )
        state = mk.resolve_roll(state, [2, 4]).state
        pictures.append(display.svg(state, lang=lang, names=names))
    assert faults(page, pictures) == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_sheet_prints_nine_cards_of_63_by_88_mm_on_each_page(page, paper):
    rules = mk.load_rules("base")
    page.set_content(sheets([rules.cards["wheat_field"], rules.cards["mine"]], rules, "ru"))
    boxes = [card.bounding_box() for card in page.locator(".card").all()]
    sizes = {
        tuple(round(box[side] / 96 * 25.4, 1) for side in ("width", "height")) for box in boxes
    }
    assert (len(boxes), sizes) == (17, {(63, 88)})
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
