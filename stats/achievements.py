"""Every achievement. To add one, define it here and give it a case in tests/stats/test_achievements.py."""

from collections.abc import Callable
from datetime import date
from enum import StrEnum

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.bots import Level
from games.engine.cards import AS, REY
from games.engine.lances import JUEGO_MINIMUM, Pares, Phase
from games.engine.match import Length
from stats.models import DAILY, FRIENDS, MatchResult
from stats.stories import Story
from stats.totals import Totals


class Tier(StrEnum):
    BRONZE = "bronze"
    SILVER = "silver"
    GOLD = "gold"


class Achievement(Struct, frozen=True):
    """Progress is how many hands meet `in_hand`, or matches meet `in_match`, or what `total` reads."""

    key: str
    tier: Tier
    #: A symbol of static/img/badges.svg.
    emblem: str
    name: Promise
    description: Promise
    goal: int = 1
    in_hand: Callable[[Story], bool] | None = None
    in_match: Callable[[MatchResult], bool] | None = None
    total: Callable[[Totals], int] | None = None
    #: For a streak, whose `total` is the best ever: its length on a given day.
    running: Callable[[Totals, date], int] | None = None
    #: By a `stats.models.Honour`, and in no other way.
    awarded: bool = False

    @property
    def counter(self) -> str:
        return f"feat.{self.key}"

    def progress(self, totals: Totals) -> int:
        return min(self.goal, self.total(totals) if self.total else totals.count(self.counter))

    def progress_on(self, totals: Totals, today: date) -> int:
        """What still counts towards the goal: nothing of a streak that has ended."""
        return min(self.goal, self.running(totals, today)) if self.running else self.progress(totals)


def _beats(level: Level) -> Callable[[MatchResult], bool]:
    return lambda match: match.won and match.level == level and match.company != FRIENDS and not match.hinted


def _counter(key: str) -> Callable[[Totals], int]:
    return lambda totals: totals.count(key)


def _overall(unit: str, measure: str) -> Callable[[Totals], int]:
    return lambda totals: totals.overall(unit, measure)


def _wins_in_a_row(totals: Totals) -> int:
    return totals.wins.best


def _wins_running(totals: Totals, today: date) -> int:
    return totals.wins.current


def _days_in_a_row(totals: Totals) -> int:
    return totals.days.best


def _wins_vaca(hand: Story) -> bool:
    return hand.played.after.vacas[hand.pair] > hand.played.before.vacas[hand.pair]


def _wins_to_nil(hand: Story) -> bool:
    score = hand.played.hand.score
    return (score[hand.pair], score[1 - hand.pair]) == (40, 0)


# fmt: off
_DEFINITIONS = (
    Achievement(
        "first_game", Tier.BRONZE, "piedras", _("First piedras"), _("Win a game."),
        total=_overall("games", "won"),
    ),
    Achievement(
        "first_vaca", Tier.BRONZE, "cow", _("First vaca"), _("Win a vaca."),
        in_hand=_wins_vaca,
    ),
    Achievement(
        "beat_easy", Tier.BRONZE, "cup", _("Warming up"),
        _("Win a match against Easy computers, without hints."),
        in_match=_beats(Level.EASY),
    ),
    Achievement(
        "first_sena", Tier.BRONZE, "wink", _("A quiet word"), _("Send a seña."),
        total=_counter("senas.sent"),
    ),
    Achievement(
        "intercept", Tier.BRONZE, "eye", _("Saw that"), _("Catch a rival’s seña."),
        total=_counter("senas.intercepted"),
    ),
    Achievement(
        # Translators: "La una" is the players' name for a juego of 31.
        "la_una", Tier.BRONZE, "thirty-one", _("La una"), _("Take Juego while holding 31."),
        in_hand=lambda hand: hand.held.points == JUEGO_MINIMUM and hand.took(Phase.JUEGO),
    ),
    Achievement(
        "punto", Tier.BRONZE, "target", _("Right on the point"), _("Take Punto while holding 30."),
        in_hand=lambda hand: hand.held.points == 30 and hand.took(Phase.PUNTO),
    ),
    Achievement(
        "duples", Tier.BRONZE, "pairs", _("Two by two"), _("Take Pares while holding duples."),
        in_hand=lambda hand: hand.held.pares is Pares.DUPLES and hand.took(Phase.PARES),
    ),
    Achievement(
        # Translators: "Farol" is Spanish for a bluff, and for a lantern.
        "bluff", Tier.BRONZE, "lantern", _("Farol"),
        _("Make the rivals refuse a bet that they would have won."),
        total=_counter("bluffs.worked"),
    ),
    Achievement(
        # Translators: Basque for "there it is", the origin of "órdago".
        "ordago", Tier.BRONZE, "sword", _("Hor dago!"), _("Throw an órdago, have it accepted, and win."),
        total=_counter("ordagos.won"),
    ),
    Achievement(
        "called_ordago", Tier.BRONZE, "shield", _("Quiero!"), _("Accept an órdago and win it."),
        total=_counter("ordagos.taken_won"),
    ),
    Achievement(
        "partners", Tier.BRONZE, "glasses", _("In good company"), _("Win a match with a friend as partner."),
        in_match=lambda match: match.won and match.partner is not None and "partner" not in match.absent,
    ),
    Achievement(
        "daily_first", Tier.BRONZE, "sun", _("Dish of the day"), _("Play a daily game to its end."),
        total=lambda totals: totals.dailies.best,
    ),
    Achievement(
        "beat_normal", Tier.SILVER, "cup", _("Holding your own"),
        _("Win a match against Normal computers, without hints."),
        in_match=_beats(Level.NORMAL),
    ),
    Achievement(
        "all_lances", Tier.SILVER, "broom", _("Clean sweep"), _("Take all four lances in one hand."),
        in_hand=lambda hand: sum(map(hand.took, hand.lances)) == 4,
    ),
    Achievement(
        # Translators: The players' name for this hand; literally, sirloin.
        "solomillo", Tier.SILVER, "steak", _("Solomillo"), _("End a hand holding three reyes and an as."),
        in_hand=lambda hand: hand.held.ranks == (REY, REY, REY, AS),
    ),
    Achievement(
        "bluffed_ordago", Tier.SILVER, "mask", _("Nerves of steel"),
        _("Make the rivals refuse an órdago that they would have won."),
        in_hand=lambda hand: any(bet.ordago and bet.refused and not bet.ahead for bet in hand.own_bets),
    ),
    Achievement(
        "comeback", Tier.SILVER, "mountain", _("The comeback"),
        _("Win a game after ending a hand 20 or more piedras behind."),
        in_hand=lambda hand: hand.won_game and hand.worst_deficit >= 20,
    ),
    Achievement(
        "full_table", Tier.SILVER, "table", _("Full table"), _("Finish a match with three friends."),
        in_match=lambda match: bool(match.score) and None not in match.others and not match.absent,
    ),
    Achievement(
        "partida", Tier.SILVER, "jug", _("The long evening"), _("Win a partida."),
        in_match=lambda match: match.won and match.length == Length.PARTIDA,
    ),
    Achievement(
        "wins_3", Tier.SILVER, "flame", _("On a roll"), _("Win 3 matches in a row."),
        goal=3, total=_wins_in_a_row, running=_wins_running,
    ),
    Achievement(
        "days_3", Tier.SILVER, "moon", _("Same time tomorrow"), _("Play 3 days in a row."),
        goal=3, total=_days_in_a_row, running=Totals.days_running,
    ),
    Achievement(
        "days_7", Tier.SILVER, "calendar", _("A week at the bar"), _("Play 7 days in a row."),
        goal=7, total=_days_in_a_row, running=Totals.days_running,
    ),
    Achievement(
        "daily_7", Tier.SILVER, "sun", _("Daily bread"), _("Finish the daily game 7 days in a row."),
        goal=7, total=lambda totals: totals.dailies.best,
        running=lambda totals, today: totals.dailies.running(today),
    ),
    Achievement(
        "intercept_50", Tier.SILVER, "eye", _("Hawk eye"), _("Catch 50 of your rivals’ señas."),
        goal=50, total=_counter("senas.intercepted"),
    ),
    Achievement(
        "hands_100", Tier.SILVER, "deck", _("Getting the feel"), _("Play 100 hands."),
        goal=100, total=_overall("hands", "played"),
    ),
    Achievement(
        "beat_hard", Tier.GOLD, "cup", _("Giant killer"),
        _("Win a match against Hard computers, without hints."),
        in_match=_beats(Level.HARD),
    ),
    Achievement(
        "four_reyes", Tier.GOLD, "crown", _("Royal court"), _("Take Grande while holding four reyes."),
        in_hand=lambda hand: hand.held.ranks == (REY,) * 4 and hand.took(Phase.GRANDE),
    ),
    Achievement(
        "four_ases", Tier.GOLD, "coin", _("Small but mighty"), _("Take Chica while holding four ases."),
        in_hand=lambda hand: hand.held.ranks == (AS,) * 4 and hand.took(Phase.CHICA),
    ),
    Achievement(
        # Translators: Spanish card slang for a game in which the losers score nothing.
        "forty_nil", Tier.GOLD, "shoe", _("Zapatero"),
        _("Win a game 40–0 in counted piedras. An órdago does not count."),
        in_hand=_wins_to_nil,
    ),
    Achievement(
        # Translators: Spanish for a bluffer.
        "bluff_100", Tier.GOLD, "lantern", _("Farolero"), _("Get away with 100 bluffs."),
        goal=100, total=_counter("bluffs.worked"),
    ),
    Achievement(
        "wins_10", Tier.GOLD, "flame", _("Unstoppable"), _("Win 10 matches in a row."),
        goal=10, total=_wins_in_a_row, running=_wins_running,
    ),
    Achievement(
        "days_30", Tier.GOLD, "calendar", _("Part of the furniture"), _("Play 30 days in a row."),
        goal=30, total=_days_in_a_row, running=Totals.days_running,
    ),
    Achievement(
        "daily_wins_30", Tier.GOLD, "sun", _("Whatever the cards"), _("Win 30 daily games."),
        goal=30, total=_counter(f"matches.{DAILY}.won"),
    ),
    Achievement(
        "hands_2000", Tier.GOLD, "deck", _("Worn cards"), _("Play 2,000 hands."),
        goal=2000, total=_overall("hands", "played"),
    ),
    Achievement(
        "tournament", Tier.GOLD, "table", _("Top of the podium"),
        _("Win a tournament in which you played a match online."),
        awarded=True,
    ),
    Achievement(
        # Translators: Basque for a champion, who is given a beret.
        "txapeldun", Tier.GOLD, "beret", _("Txapeldun"),
        _("Win 100 matches, and with them the champion’s beret."),
        goal=100, total=_overall("matches", "won"),
    ),
)
# fmt: on

ACHIEVEMENTS = {achievement.key: achievement for achievement in _DEFINITIONS}


def next_for(totals: Totals, today: date) -> Achievement | None:
    """The one that is furthest along, if any is a third done, or else the first that is still to be won."""

    def nearness(achievement: Achievement) -> float:
        done = achievement.progress_on(totals, today)
        return done / achievement.goal if 3 * done >= achievement.goal else 0

    left = (one for key, one in ACHIEVEMENTS.items() if key not in totals.earned)
    return max(left, key=nearness, default=None)
