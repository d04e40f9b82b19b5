"""The guide's examples come from the engine. These tests hold them to what the prose around them says."""

import re
from itertools import combinations
from random import Random

import pytest
from django.utils import translation

from games.engine.cards import DECK, SOTA, parse_cards
from games.engine.lances import Pares, Phase, best_seat, strength
from games.engine.senas import Sena
from games.state import signalling
from rooms.learn.guide import figures, glossary, odds, plays, rankings, scenes, views

SECTIONS = [
    *("hand", "deck", "mus", "grande", "chica", "pares", "juego", "punto", "betting", "count"),
    *("senas", "scoring", "strategy", "friends", "history", "glossary"),
]


@pytest.fixture(autouse=True)
def english():
    with translation.override("en"):
        yield


@pytest.fixture
def page(client, db):
    return client.get("/rules/").text


@pytest.fixture
def uncached():
    views.guide_in.cache_clear()
    yield
    views.guide_in.cache_clear()


def section(page, name):
    return re.search(rf'<section id="{name}">(.*?)</section>', page, re.DOTALL)[1]


def said(hand, phase):
    return [remark.text for remark in scenes.talk(hand, phase)]


def test_the_sections_keep_their_ids_and_every_link_within_the_page_finds_one(page):
    assert re.findall(r'<section id="(\w+)"', page) == SECTIONS
    assert set(re.findall(r'href="#(\w+)"', page)) == {*SECTIONS, "contents"}


@pytest.mark.parametrize("language", ["es", "en", "eu", "fr"])
def test_the_guide_has_an_address_in_each_language(client, db, language):
    page = client.get(f"/{language}/rules/").text
    assert f'<html lang="{language}"' in page
    assert '<meta name="description"' in page


def test_the_plain_address_follows_the_browser(client, db):
    assert '<html lang="es"' in client.get("/rules/", headers={"Accept-Language": "es"}).text


def test_the_guide_is_rendered_once_for_each_language(client, db, uncached, monkeypatch):
    rendered = []
    monkeypatch.setattr(views, "render_to_string", lambda *_: rendered.append(translation.get_language()))
    for language in ("es", "fr", "es"):
        client.get(f"/{language}/rules/")
    assert rendered == ["es", "fr"]


def test_no_example_or_figure_is_left_blank(client, db, settings, uncached):
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [{**engine, "OPTIONS": {**engine["OPTIONS"], "string_if_invalid": "MISSING"}}]
    article = client.get("/rules/").text.partition("<article")[2]
    assert "MISSING" not in article
    assert article.count('class="guide-talk"') == len(plays.STORY) + len(plays.BETS)
    assert article.count('class="guide-wins"') == sum(map(len, rankings.DUELS.values()))


def test_every_sena_is_acted_by_a_face(page):
    acted = re.findall(r'class="gesture-loop" data-gesture="(\w+)">\s*<svg class="face', page)
    assert sorted(acted) == sorted(Sena)


def test_cards_are_named_for_screen_readers(page):
    assert 'class="card n12 so" role="img" aria-label="Rey de Oros"' in page
    assert re.findall(r'aria-label="([^"]+), discarded"', page) == ["6 de Espadas", "4 de Bastos"]


def test_catch_rates_are_those_of_the_table(client, db, monkeypatch, uncached):
    monkeypatch.setattr(signalling, "CAUGHT_LOOKING", 0.77)
    assert "catches it 77% of the time" in section(client.get("/rules/").text, "senas")


def test_the_opening_hand_goes_as_its_story_says():
    story = plays.story()
    assert said(story, Phase.MUS)[-2:] == ["Cards drawn: You 2, Patxi 1, Amaia 1, Koldo 2", "No hay mus"]
    assert said(story, Phase.GRANDE) == ["Envido 2", "No quiero", "No quiero", "Grande: deje, 1 to us"]
    assert said(story, Phase.CHICA) == [*["Paso"] * 4, "Chica: en paso"]
    assert said(story, Phase.PARES)[1:] == ["Envido 2", "Quiero", "Pares: 2 accepted"]
    assert said(story, Phase.JUEGO)[1:] == ["Envido 2", "2 más", "Quiero", "Juego: 4 accepted"]
    shown = scenes.showdown(story)
    assert strength(shown.holdings[0].cards, 8).ranks == (12, 12, 10, 1)
    assert [payment.gain for payment in shown.payments] == ["", "1 to them", "4 to them", "9 to us"]
    assert (shown.after, shown.verdict) == ((10, 5), "")


def test_each_bet_ends_as_its_caption_says():
    assert {name: said(plays.betting(calls), Phase.GRANDE)[-1] for name, calls in plays.BETS.items()} == {
        "raised": "Grande: 7 accepted",
        "raise_refused": "Grande: deje, 2 to them",
        "ordago_refused": "Grande: deje, 1 to them",
        "ordago_accepted": "They win the game",
    }


def test_the_close_finish_is_won_at_grande_against_better_pares_and_juego():
    shown = scenes.showdown(plays.close_finish())
    assert [payment.lance for payment in shown.payments] == ["Grande"]
    assert (shown.before, shown.after, shown.verdict) == ((39, 37), (40, 37), "We win the game")
    _, first, _, second = plays.close_finish().strengths()
    assert (first.pares, first.points, second.pares) == (Pares.MEDIAS, 31, Pares.DUPLES)


@pytest.mark.parametrize(
    ("lance", "expected"),
    [
        (Phase.GRANDE, [("Rey-Rey-4-As", False), ("Rey-Caballo-7-6", False)]),
        (Phase.CHICA, [("As-As-Rey-Rey", False), ("As-As-4-7", True)]),
        (Phase.PARES, [("duples de cuatros y ases", False), ("par de caballos", True)]),
        (Phase.JUEGO, [("juego of 31", False), ("juego of 32", False)]),
        (Phase.PUNTO, [("30 points", False)]),
    ],
)
def test_each_duel_teaches_its_lesson(lance, expected):
    duels = rankings.duels(lance)
    assert [(one.name, duel.tied) for duel in duels for one in duel.contenders if one.wins] == expected
    for duel in duels:
        mano, rival = duel.contenders
        assert len({*mano.cards, *rival.cards}) == 8
        assert mano.wins or not duel.tied


def test_the_rankings_run_from_best_to_worst():
    def numbers(reyes):
        return [([int(card[:-1]) for card in rung.cards], rung.points) for rung in rankings.ladder(reyes)]

    middle = [([11], 10), ([10], 10), ([7], 7), ([6], 6), ([5], 5), ([4], 4)]
    assert numbers(8) == [([12, 3], 10), *middle, ([2, 1], 1)]
    assert numbers(4) == [([12], 10), *middle, ([3], 3), ([2], 2), ([1], 1)]
    assert [one.worth for one in rankings.kinds_of_pares()] == [3, 2, 1]
    assert rankings.juegos() == [(31, 3), *[(total, 2) for total in (32, 40, 37, 36, 35, 34, 33)]]


@pytest.mark.parametrize(("reyes", "pares", "juego"), [(8, 51_710, 24_444), (4, 37_630, 11_719)])
def test_the_odds_of_a_deal_match_the_known_counts(reyes, pares, juego):
    assert sum(odds.possible_hands(reyes).values()) == 91_390
    assert odds.chance_dealt(lambda held: held.holds(Phase.PARES), reyes) == pares / 91_390
    assert odds.chance_dealt(lambda held: held.has_juego, reyes) == juego / 91_390


def test_the_odds_table_has_8_reyes_first():
    table = dict(figures.dealt_odds())
    assert table["Any pares"] == ["57%", "41%"]
    assert table["Medias or duples"] == ["9%", "3%"]
    assert table["Juego of 31"] == ["9%", "3%"]
    assert table["Two reyes or more"] == ["17%", "4%"]


def test_hands_are_counted_without_the_cards_already_held():
    held = parse_cards("12o 12c 3e 1b")
    rest = [card for card in DECK if card not in held]
    with_juego = sum(strength(cards, 8).has_juego for cards in combinations(rest, 4))
    assert sum(ways for one, ways in odds.possible_hands(8, held).items() if one.has_juego) == with_juego


@pytest.mark.parametrize("lance", [Phase.GRANDE, Phase.PARES, Phase.JUEGO])
def test_the_worth_of_mano_agrees_with_dealing_the_cards(lance):
    cards, rng, deals = plays.story().cards[plays.READER], Random(1), 4000
    rest, own = [card for card in DECK if card not in cards], strength(cards, 8)
    samples = [rng.sample(rest, 8) for _ in range(deals)]
    tables = [(own, strength(dealt[:4], 8), strength(dealt[4:], 8)) for dealt in samples]
    for as_mano, order in ((True, (0, 1, 2)), (False, (1, 2, 0))):
        won = sum(best_seat(lance, table, order) == 0 for table in tables) / deals
        exact = odds.chance_to_beat_both_rivals(cards, lance, 8, as_mano=as_mano)
        assert won == pytest.approx(exact, abs=4 * (exact * (1 - exact) / deals) ** 0.5)


def test_a_mano_with_31_cannot_lose_juego():
    assert dict(figures.mano_odds())["Juego"] == ["100%", "85%"]


def test_a_bluff_breaks_even_at_a_third_and_a_quiero_at_a_quarter():
    assert plays.bluff_threshold() == pytest.approx(1 / 3)
    assert plays.quiero_threshold() == pytest.approx(1 / 4)


def test_declarations_tell_what_the_strategy_says_they_do():
    def share_of_high_pares(has_juego):
        hands = {
            held: ways
            for held, ways in odds.possible_hands(8).items()
            if held.paired and held.has_juego == has_juego
        }
        return sum(ways for held, ways in hands.items() if held.paired[0] >= SOTA) / sum(hands.values())

    assert share_of_high_pares(has_juego=True) > 0.75
    assert share_of_high_pares(has_juego=False) < 0.5


def test_the_glossary_files_accented_words_under_their_letter():
    terms = [term for term, _, _ in glossary.entries()]
    assert terms.index("No quiero") < terms.index("Órdago") < terms.index("Partida")
