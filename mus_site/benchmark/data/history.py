"""The cast, and what "me" has played: matches, their reviews and daily games."""

from datetime import date, timedelta
from random import Random

from django.utils import timezone

from accounts import links
from accounts.models import Pairing, Player
from games import store
from games.engine.calls import Kind
from games.engine.chance import random_hands
from games.jobs import runner
from games.jobs.models import Job
from games.models import Match, Share
from games.reviews import save_review
from games.study.positions import position_before
from games.study.review import VERSION, review_hand
from mus_site.benchmark.data import play
from mus_site.benchmark.steps import Facts
from mus_site.loadtest import histories
from mus_site.loadtest.people import new_players
from rooms.daily import days
from rooms.daily.models import Attempt, Day
from rooms.daily.services import attempts
from rooms.learn.models import Mistake, StudiedMatch
from rooms.learn.services import archive, mistake_queue
from stats import careers

MATCHES, COMPANIONS, DAILY_GAMES, DAILY_PLAYERS = 100, 20, 10, 12
CAST = ("second", "third", "fourth", "watcher", "stranger")


def add(facts: Facts, scale: int, rng: Random) -> None:
    me = Player.objects.get(pk=histories.veteran(MATCHES * scale, rng.getrandbits(32)).player_id)
    facts |= {"me": me.pk, **{name: one.pk for name, one in zip(CAST, new_players(5, rng), strict=True)}}
    facts["companions"] = [one.pk for one in new_players(COMPANIONS * scale, rng)]
    _spread_results(me, facts["companions"], rng)
    _study(facts, me, rng)
    _daily(facts, me, scale, rng)
    facts["key"] = rng.randbytes(16).hex()
    # The drills and the odds remember their answers, so each run has its own.
    facts["deal"] = lambda: 1000 * facts["seed"] + facts["run"]
    facts["cards"] = lambda: " ".join(random_hands(Random(facts["deal"]))[0])
    facts["secret"] = links.create(me)
    facts["pairing"] = lambda: Pairing.objects.get().pk
    facts["pairing_code"] = lambda: Pairing.objects.get().code
    facts["job"] = lambda: Job.objects.latest("pk").token


def _spread_results(me: Player, companions: list[int], rng: Random) -> None:
    """Over three matches a day, and over all the companions."""
    results = list(me.match_results.order_by("-match"))
    for number, result in enumerate(results):
        result.at -= timedelta(days=number // 3)
        if any(result.others):
            result.partner, result.right_rival, result.left_rival = rng.sample(companions, 3)
        result.save()
    careers.add_up_again(me.pk)


def _study(facts: Facts, me: Player, rng: Random) -> None:
    """The longest of the matches that were really played is reviewed, and the others share its findings."""
    played = [archive.read(one.match) for one in me.studied_matches.order_by("pk")]
    *_, unreviewed, found = sorted(played, key=lambda one: len(one.hands))
    reviews = {number: review_hand(found.hands[number], seat) for number, seat in found.seats_of(me).items()}
    for number, review in reviews.items():
        save_review(found.match.pk, number, 0, review)
    mistake_queue.remember(found, me.pk, reviews)
    studied = me.studied_matches.get(match=found.match)
    decisions = [(number, one) for number, review in reviews.items() for one in review.decisions]
    decisions = [(number, one) for number, one in decisions if one.made.kind is not Kind.DESCARTE]
    rng.shuffle(decisions)
    mistakes = [
        studied.mistakes.get_or_create(hand_number=number, event=one.event, defaults={"cost": 0.1})[0]
        for number, one in decisions
    ]
    for result in me.match_results.exclude(match__in=me.studied_matches.values("match")):
        row = StudiedMatch.objects.create(
            player=me, match_id=result.match_id, ended_at=result.at, version=VERSION, counts=studied.counts
        )
        Mistake.objects.create(studied=row, hand_number=1, event=0, cost=rng.random() / 20)

    def turn() -> int:
        """Another decision in each run, since a judgement is remembered."""
        return int(facts["run"] % len(decisions))

    def another_call() -> str:
        number, decision = decisions[turn()]
        legal = position_before(found.hands[number], decision).view.legal
        kind = next((one for one in legal if one not in (decision.made.kind, decision.hard.call.kind)), None)
        return "envido 2" if kind is Kind.ENVIDO else str(kind or decision.made.words)

    facts |= {
        "match": found.match.pk,
        "unreviewed": unreviewed.match.pk,
        "hand": lambda: decisions[turn()][0],
        "event": lambda: decisions[turn()][1].event,
        "mistake": lambda: mistakes[turn()].pk,
        "another_call": another_call,
        "share": Share.objects.create(match=found.match, hand_number=Share.WHOLE_MATCH, creator=me).token,
    }


def _daily(facts: Facts, me: Player, scale: int, rng: Random) -> None:
    """Yesterday's game is played and scored. Earlier days and other players have copies of it."""
    yesterday = timezone.now().date() - timedelta(days=1)
    match_id = attempts.practise(me.pk, yesterday).match_id
    play.to_the_end(store.load(match_id), rng)
    Attempt.objects.update(practice=False)
    Day.objects.update(par=0.5)
    runner.finish(Job.objects.get(key=f"daily-score:{match_id}"))
    Job.objects.all().delete()
    real, match = Attempt.objects.get(), Match.objects.get(pk=match_id)

    def copy(player_id: int, day: date) -> None:
        Day.objects.get_or_create(date=day, defaults={"seed": days.seed_for(day), "par": 0.5})
        match.pk = real.pk = None
        match.save()
        real.player_id, real.day_id, real.match_id, real.score = (
            player_id,
            day,
            match.pk,
            rng.uniform(40, 100),
        )
        real.save()

    for back in range(1, DAILY_GAMES * scale):
        copy(me.pk, yesterday - timedelta(days=back))
    for back in range(7):
        for player_id in rng.sample(facts["companions"], DAILY_PLAYERS * scale):
            copy(player_id, yesterday - timedelta(days=back))
    facts |= {"daily_match": match_id, "day": yesterday}
