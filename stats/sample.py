"""Made-up histories, for measuring the pages."""

from datetime import timedelta
from random import Random

from accounts.models import Player
from games import pacer, services
from games.bots import Level
from games.engine.match import Length, Rules
from games.models import Match
from games.state import moves
from games.state.table import Author, Setup, Source, Table
from games.store import person_of
from stats import careers
from stats.models import HandResult, MatchResult


def play_matches(player: Player, count: int, rng: Random) -> None:
    """One-game matches, with computers choosing every call. One in five is with three new friends."""
    for number in range(count):
        friends = [person_of(Player.objects.create_guest()) if number % 5 == 0 else None for _ in range(3)]
        setup = Setup(Rules(length=Length.GAME), rng.choice(list(Level)))
        table = services.start_match(setup, [person_of(player), *friends])
        while not table.ended:
            table = services.change(table, moves.go_on if table.hand.over else _play_hand)


def copy_history(source: Player, target: Player, times: int) -> None:
    """Give `target` the results of `source` so many times over, each on another day, with other friends."""
    for copy in range(times):
        earlier = timedelta(days=copy)
        matches = {match.pk: match for match in Match.objects.filter(results__player=source)}
        hands, results = list(source.hand_results.all()), list(source.match_results.all())
        friends = {other: Player() for result in results for other in result.others if other}
        Player.objects.bulk_create(friends.values())
        for match in matches.values():
            match.pk = None
        Match.objects.bulk_create(matches.values())
        rows: list[careers.Result] = [*hands, *results]
        for row in rows:
            row.pk, row.player, row.match, row.at = None, target, matches[row.match_id], row.at - earlier
        for result in results:
            others = [friends[other].pk if other else None for other in result.others]
            result.partner, result.right_rival, result.left_rival = others
        HandResult.objects.bulk_create(hands)
        MatchResult.objects.bulk_create(results)
    careers.add_up_again(target.pk)


def _play_hand(table: Table, moment: moves.Moment) -> Table:
    while not table.hand.over:
        seat = table.hand.to_act[0]
        person = table.people.get(seat)
        author = Author(Source.PLAYER, person.id) if person else Author(Source.BOT, level=table.setup.level)
        table = moves.make_call(table, pacer.think(table, seat), author, moment)
    return table
