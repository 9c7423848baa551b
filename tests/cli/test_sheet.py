"""``cards --sheet``. tests/browser measures the page as it is printed."""

from pathlib import Path


def sheet(run, *argv):
    assert "cards.html" in run("cards", "--sheet", "cards.html", *argv)
    return Path("cards.html").read_text("utf-8")


def test_a_sheet_has_nine_cards_and_each_card_has_the_copies_of_a_full_table(run):
    page = sheet(run, "--rules", "base", "ranch", "bakery", "stadium", "train_station")
    assert [part.count('class="card"') for part in page.split("<section>")] == [0, 9, 9, 9]
    page = sheet(run, "--rules", "machi_koro_2", "park", "park", "--lang", "ru")
    assert (page.count('class="card"'), "Парк" in page) == (1, True)


def test_names_stay_text_on_a_sheet(run):
    Path("odd.toml").write_text('extends = "base"\nname = "</title>"\ncards.mine.name = "<script>"')
    page = sheet(run, "--rules", "odd.toml", "mine")
    assert ("<script>" in page, page.count("</title>")) == (False, page.count("<title>"))


def test_a_sheet_neither_replaces_its_rules_nor_runs_to_a_million_cards(run):
    Path("big.toml").write_text(text := 'extends = "base"\ncards.mine.copies = 1000000')
    assert "remove it, or choose another" in run("cards", "--sheet", "big.toml", status=2)
    assert "2,000 copies" in run("cards", "--rules", "big.toml", "--sheet", "x.html", status=2)
    assert (Path("big.toml").read_text(), Path("x.html").exists()) == (text, False)
