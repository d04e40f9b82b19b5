"""The drills and the odds calculator. All their state is in the address, so they need no player."""

import secrets
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import known_player
from games.engine.cards import HAND_SIZE, NUMBERS, SUITS, Card, Cards, parse_cards, sort_cards
from games.engine.lances import LANCES, Phase
from games.engine.match import REYES
from games.engine.seats import SEATS
from games.engine.variant import HouseRule, HouseRules, Variant
from games.runtime.worker_views import run_in_worker
from games.study.odds import odds_of, rules_about_cards
from games.study.positions import Position, Topic, drill_position
from games.table import words
from games.table.house_rules import HOUSE_RULES
from games.table.remarks import percent
from rooms.common import rates, workers
from rooms.common.refusals import RefusedError, status_of
from rooms.learn import limits, refusals
from rooms.learn.screens import exercises
from rooms.learn.screens.quizzes import DRILLS, POSITION_DRILLS
from rooms.learn.views.numbers import whole_number
from rooms.terms.setup import remembered_setup

SEEDS = 10**12
LONGEST_STREAK = 10**6


@require_safe
def drills(request: HttpRequest) -> HttpResponse:
    listed = [(f"drill-{kind}", one.title, one.icon) for kind, one in DRILLS.items()]
    # Answering a bet is in the list already, as the quiero drill. A habit links to it for one lance.
    listed += [
        (f"drill-{topic}", *named) for topic, named in POSITION_DRILLS.items() if topic is not Topic.ANSWER
    ]
    return render(request, "learn/drills.html", {"drills": listed})


@require_safe
@never_cache
def drill(request: HttpRequest, kind: str) -> HttpResponse:
    seed, streak, reyes = _begin_drill(request)
    quiz = DRILLS[kind].set_quiz(seed, reyes)
    options, given = {option.value: option for option in quiz.options}, request.GET.get("answer")
    if given is not None and given not in options:
        raise RefusedError(refusals.NOT_AN_ANSWER)
    if given is not None:
        streak = streak + 1 if given == quiz.answer else 0
    context = {
        "kind": kind,
        "title": DRILLS[kind].title,
        "quiz": quiz,
        "regions": {"ledger": quiz.ledger},
        "seed": seed,
        "reyes": reyes,
        "streak": streak,
        "given": given,
        "right": options[quiz.answer],
    }
    return render(request, "learn/drill.html", context)


@run_in_worker(workers.long_work)
@require_safe
@never_cache
def position_drill(request: HttpRequest, topic: Topic) -> HttpResponse:
    seed, streak, reyes = _begin_drill(request)
    lance = _lance(request) if topic in (Topic.BET, Topic.ANSWER) else None
    position, marked, refusal = _drill_position(topic, lance, seed, reyes), None, None
    if "call" in request.GET:
        try:
            given = exercises.read_answer(position, request.GET)
        except RefusedError as error:
            refusal = error
        else:
            marked = exercises.mark(position, given)
            streak = streak + 1 if marked.right else 0
    context = exercises.context_for(position) | {
        "title": POSITION_DRILLS[topic][0],
        "seed": seed,
        "streak": streak,
        "lance": lance,
        "marked": marked,
        "refusal": refusal,
    }
    return render(request, "learn/position_drill.html", context, status=status_of(refusal))


@run_in_worker(workers.pages)
@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    rates.charge(limits.EXERCISES, request)
    reyes, position = _reyes(request), whole_number(request.GET.get("seat", "0"), len(SEATS))
    variant = Variant(reyes, _house_rules(request))
    cards = sort_cards(_cards(request.GET.get("pick", request.GET.get("cards", ""))), reyes)
    context = {
        "reyes": reyes,
        "all_reyes": sorted(REYES),
        "house_rules": [
            (rule, HOUSE_RULES[rule].name, rule in variant.house_rules) for rule in rules_about_cards()
        ],
        "position": position,
        "positions": [
            _("Mano"),
            pgettext("to speak", "Second"),
            pgettext("to speak", "Third"),
            pgettext("to speak", "Last"),
        ],
        "cards": " ".join(cards),
        "held": [(card, " ".join(other for other in cards if other != card)) for card in cards],
        "gaps": range(HAND_SIZE - len(cards)),
        "deck": [_next_of(number, cards) for number in NUMBERS],
        "pack": sort_cards((Card(f"{number}{suit}") for number in NUMBERS for suit in SUITS), reyes),
    }
    if len(cards) == HAND_SIZE:
        found = odds_of(cards, position, variant)
        names = {**words.PHASES, Phase.JUEGO: _("Juego or punto")}
        context |= {
            "hand_name": words.hand_name(variant.strength(cards)),
            "lances": [
                (names[one.lance], round(100 * one.pair), percent(one.pair), percent(one.own))
                for one in found.lances
            ],
            "discard": found.discard,
        }
    return render(request, "learn/odds.html", context)


def _begin_drill(request: HttpRequest) -> tuple[int, int, int]:
    """Charges the visitor's rate, and reads the seed, the streak and the reyes."""
    rates.charge(limits.EXERCISES, request)
    seed = whole_number(request.GET["deal"], SEEDS) if "deal" in request.GET else secrets.randbelow(SEEDS)
    return seed, whole_number(request.GET.get("streak", "0"), LONGEST_STREAK), _reyes(request)


@lru_cache(maxsize=256)
def _drill_position(topic: Topic, lance: Phase | None, seed: int, reyes: int) -> Position:
    """Kept so that answering does not look for it again."""
    return workers.long_work.run(drill_position, topic, lance, seed, reyes)


def _lance(request: HttpRequest) -> Phase | None:
    text = request.GET.get("lance")
    if text and text not in LANCES:
        raise RefusedError(refusals.UNKNOWN_LANCE, keys=", ".join(LANCES))
    return Phase(text) if text else None


def _reyes(request: HttpRequest) -> int:
    text = request.GET.get("reyes") or str(remembered_setup(known_player(request)).rules.reyes)
    if text not in map(str, REYES):
        raise RefusedError(refusals.BAD_REYES)
    return int(text)


def _house_rules(request: HttpRequest) -> HouseRules:
    """An address that gives its reyes gives all its rules, so that it means the same to whoever opens it."""
    if not request.GET.keys() & {"reyes", "house_rules"}:
        return remembered_setup(known_player(request)).rules.house_rules
    try:
        return frozenset(map(HouseRule, request.GET.getlist("house_rules")))
    except ValueError:
        raise RefusedError(refusals.UNKNOWN_HOUSE_RULE, keys=", ".join(HouseRule)) from None


def _cards(text: str) -> Cards:
    try:
        cards = parse_cards(text)
    except ValueError:
        raise RefusedError(refusals.BAD_CARD) from None
    if len(cards) > HAND_SIZE or len(set(cards)) < len(cards):
        raise RefusedError(refusals.BAD_HAND)
    return cards


def _next_of(number: int, cards: Cards) -> tuple[Card, str]:
    """Suits never count, so one card stands for its number. With it comes the hand that picking it makes."""
    suited = [Card(f"{number}{suit}") for suit in SUITS]
    card = next((card for card in suited if card not in cards), suited[0])
    return card, " ".join((*cards, card))
