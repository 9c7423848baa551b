"""A word is its letters with their marks. Only the marks that people omit may be missing."""

from xml.etree import ElementTree

import pytest

import machikoro as mk
from machikoro import display


@pytest.fixture
def language(tmp_path):
    def language(text):
        (path := tmp_path / "xx.toml").write_text(f'code = "xx"\n{text}', "utf-8")
        return display.load_language(path)

    return language


def understood(text, lang="en", **names):
    rules = mk.load_rules(cards={card: {"name": {"xx": name}} for card, name in names.items()})
    try:
        return str(display.parse(text, mk.position([9, 0], [[], []], rules, phase="build"), lang))
    except mk.IllegalActionError as error:
        return str(error.refusal.reason)


@pytest.mark.parametrize(
    ("name", "same", "other"),
    [
        ("खान", ["खान"], ["खून", "खन", "खाना"]),
        ("बाज़ार", ["बाज़ार", "बाजार"], ["बज़ार"]),
        ("ป่า", ["ป่า"], ["ป้า", "ปา"]),
        ("שָׂדֶה", ["שָׂדֶה", "שדה"], ["שִׁדָּה"]),
        ("שדה", ["שָׂדֶה", "\u200fשדה\u200f"], ["שד"]),
        ("أَرْض", ["أَرْض", "أرض", "ارض"], ["عرض", "إرض"]),
        ("کتاب\u200cخانه", ["کتاب\u200cخانه", "کتابخانه"], ["کتاب"]),
        ("Dağ", ["dağ", "DAĞ", "dag"], ["dâğ"]),
        ("Irmak", ["ırmak", "IRMAK", "irmak"], ["ırk"]),
        ("İğne", ["iğne", "İĞNE", "igne"], ["iğde"]),
        ("Mỏ", ["mỏ", "MỎ", "mo\u0309", "mo"], ["mở", "mõ", "mó"]),
        ("Đồng", ["đồng", "đông", "dong"], ["động", "dòng gì"]),
        ("Ёлка", ["елка", "ёлка"], ["ялка"]),
        ("Мой", ["мой"], ["моих"]),
        ("Berg\u00adwerk", ["bergwerk"], ["berg"]),
    ],
)
def test_a_name_is_not_confused_with_a_word_that_has_other_marks(name, same, other):
    assert {understood(f"build {word}", mine=name) for word in same} == {"build mine"}
    assert {understood(word, mine=name) for word in same} == {"build mine"}
    assert "build mine" not in {understood(f"build {word}", mine=name) for word in other}


def test_a_word_without_its_marks_is_ambiguous_between_two_names():
    names = {"mine": "Bàn", "forest": "Bán"}
    meant = [understood(f"build {word}", **names) for word in ("bàn", "bán", "ban")]
    assert meant == ["build mine", "build forest", "ambiguous"]


@pytest.mark.parametrize(
    ("build", "end"), [("लो", "ले"), ("ป่า", "ป้า"), ("mua", "múa"), ("kır", "kir")]
)
def test_a_file_may_give_two_meanings_to_words_that_differ_in_a_mark(language, build, end):
    lang = language(f'[typed_words]\nbuild = "{build}"\nend = "{end}"')
    assert (understood(f"{build} mine", lang), understood(end, lang)) == ("build mine", "end")


def test_a_phrase_may_omit_the_marks_of_several_words(language):
    assert (
        understood("ket thuc", language('[typed_words]\nend = "kết thúc"\nbuild = "két"')) == "end"
    )


@pytest.mark.parametrize("mark", [*"?؟？❓❔‽¿⸮՞፧⁇⁈⁉﹖\u037e", "❓\ufe0f", "⁉\ufe0f"])
@pytest.mark.parametrize("text", ["купить шахту{}", "{}end turn", "end turn {}", "mine{}"])
def test_a_question_mark_of_any_script_makes_a_question(text, mark):
    assert understood(text.format("")) in ("build mine", "end")
    with pytest.raises(mk.IllegalActionError) as error:
        display.parse(text.format(mark), mk.position([9, 0], [[], []], phase="build"))
    assert error.value.refusal.detail == "question"


@pytest.mark.parametrize("mark", ".。｡．।۔።։、،！¡")
def test_plain_punctuation_of_any_script_is_no_emoticon(mark):
    assert understood(f"mine{mark}") == "build mine"


@pytest.mark.parametrize("marks", ["...", "。。。", "…", " 😂", "❗", " ☺\ufe0f", " :)"])
def test_a_name_with_an_emoticon_is_chat_and_a_command_with_one_is_a_move(marks):
    assert understood(f"mine{marks}") == "not_an_action"
    assert understood(f"build mine{marks}") == "build mine"


@pytest.mark.parametrize("unseen", "\ufe0f\u2060\u200b\u200d\ufeff\u00ad\u2068\U000e0100")
@pytest.mark.parametrize("text", ["mine{}", "{}mine", "build mi{}ne", "ку{}пить шах{}ту"])
def test_an_invisible_character_does_not_break_a_name(text, unseen):
    assert understood(text.replace("{}", unseen)) == "build mine"
    assert understood("build ore", mine=f"O{unseen}re") == "build mine"
    assert mk.load_rules().find(f"mi{unseen}ne").id == "mine"


def test_a_zero_width_space_still_separates_khmer_words(language):
    lang = language('[typed_words]\nbuild = "ទិញ"')
    assert understood("ទិញ\u200bរ៉ែ", lang, mine="រ៉ែ") == "build mine"


def test_joiners_and_direction_marks_are_kept_and_overrides_and_controls_are_not(language):
    lang = language(r'action.end = "a\u200c\u200d\u200e\u200fb\u202e\u2066\u001b"')
    assert display.label("end", lang=lang) == "a\u200c\u200d\u200e\u200fb" + "\ufffd" * 3


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Unterwasser\u00advergnügungs\u00adpark", ["Unterwasser-", "vergnügungspark"]),
        ("Berg\u00adwerk", ["Bergwerk"]),
    ],
)
def test_a_picture_breaks_a_name_at_a_soft_hyphen_if_it_must(name, lines):
    rules = mk.load_rules(cards={"mine": {"name": name}})
    picture = ElementTree.fromstring(display.svg(rules.cards["mine"], rules))
    assert lines in [[line.text for line in group] for group in picture.iter()]
