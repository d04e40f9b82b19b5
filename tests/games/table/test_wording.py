import re

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from games.engine.calls import Kind
from games.engine.cards import parse_cards
from games.engine.lances import Phase
from games.engine.senas import Sena
from games.state.table import Chair, Person
from games.table import words
from games.table.actions import Calls, Waiting
from games.table.cast import Sides
from games.table.decks import with_deck
from games.table.ledger import ledger
from games.table.lesson import Note
from games.table.region import render
from games.table.scene import Scene
from games.table.seats import Holding, Marks
from games.table.wording import context_for


def as_a_socket(language, work):
    return context_for(language).run(work)


def as_a_page(language, work):
    return translation.override(language)(work)()


@pytest.mark.parametrize("speaking", [as_a_socket, as_a_page])
def test_remembered_words_follow_the_language(speaking):
    region = ledger(Scene(), Sides(0), 8)
    for language, grande in [("eu", "Handia"), ("es", "Grande"), ("eu", "Handia")]:
        assert speaking(language, lambda: str(words.PHASES[Phase.GRANDE])) == grande
        assert f"<b>{grande}</b>" in speaking(language, lambda: render(region).html)


def test_a_language_ends_with_its_work_even_after_an_error():
    with translation.override("fr"):
        with pytest.raises(KeyError):
            as_a_socket("eu", {}.popitem)
        assert (str(words.PHASES[Phase.GRANDE]), translation.get_language()) == ("Grand", "fr")


def test_a_name_in_a_caption_stays_text():
    caption = Waiting((Chair(0, Person(1, "<b>Ane</b>", 0, "normal")),))
    with translation.override("en"):
        assert render(caption).html == '<p class="">Waiting for &lt;b&gt;Ane&lt;/b&gt;</p>'


@pytest.mark.parametrize(
    ("language", "deck", "card", "hand"),
    [
        ("en", "spanish", "Caballo de Oros", "Duples de caballos y sotas"),
        ("en", "french", "Queen of diamonds", "Duples of queens and jacks"),
        ("es", "french", "Dama de diamantes", "Duples de damas y jotas"),
        ("es", "spanish", "Caballo de oros", "Duples de caballos y sotas"),
        ("eu", "french", "Diamanteko Dama", "Dama-txanka dupleak"),
        ("fr", "french", "Dame de carreau", "Double paire de dames et de valets"),
    ],
)
def test_each_deck_has_its_own_names_though_renderings_are_shared(language, deck, card, hand):
    with translation.override(language), with_deck(deck):
        html = render(Holding(parse_cards("11o 11c 10e 10b"), 8, own=True)).html
    assert (f'aria-label="{card}"' in html, hand in html) == (True, True)


def test_the_guide_names_no_spanish_card_to_a_learner_with_the_french_deck():
    steps = [(hand, step) for hand, count in ((1, 8), (2, 5), (3, 4)) for step in range(count)]
    with translation.override("en"), with_deck("french"):
        notes = " ".join(Note(hand, step, sena_sent=False).text for hand, step in steps)
    assert "Your King (K) and Queen (Q)" in notes
    # "Dos ases" is the name of a seña, and of its button.
    assert not re.search(r"\b(Rey|reyes|Caballo|Sota|As|(?<!Dos )ases)\b", notes)


def test_spanish_says_what_players_say():
    opening, facing = (Kind.PASO, Kind.ENVIDO), (Kind.QUIERO, Kind.ENVIDO)
    with translation.override("es"):
        labels = [button.label for legal in (opening, facing) for button in Calls(legal, 40, False).buttons]
        raises = [words.call_name(Kind.ENVIDO, amount, facing=True) for amount in (2, 5, 7)]
        assert str(words.SENA_HELP[Sena.MEDIAS][1]) == "Otras medias"
    assert labels == ["Paso", "Envido", "Envido 5", "Quiero", "Dos más", "Cinco más"]
    assert raises == ["Dos más", "Cinco más", "7 más"]


def test_the_marks_at_a_seat_say_what_they_mean():
    with translation.override("en"):
        html = render(Marks(mano=False, cut=True, drew=(4, 3, 2, 1), pares=None, juego=None)).html
    assert strip_tags(html).split() == ["Cut", "Drew", "…3·2·1"]
