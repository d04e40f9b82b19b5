"""What one hand adds to a player's counters. A key is a dotted name, such as "lance.grande.won"."""

from collections.abc import Iterator

from games.engine.lances import strength
from games.engine.seats import pair_of, partner_of
from stats.achievements import ACHIEVEMENTS
from stats.fairness import HOLDINGS
from stats.models import DAILY
from stats.stories import Story

Additions = Iterator[tuple[str, int]]


def counts_of(story: Story) -> dict[str, int]:
    counts: dict[str, int] = {}
    for part in (_play, _lances, _bets, _senas, _deal, _feats):
        for key, amount in part(story):
            if amount:
                counts[key] = counts.get(key, 0) + amount
    return counts


def _play(story: Story) -> Additions:
    played, company = story.played, story.company
    hand = played.hand
    ours, theirs = (hand.score[pair] - hand.deal.score[pair] for pair in (story.pair, 1 - story.pair))
    yield f"hands.{company}.played", 1
    yield f"hands.{company}.won", story.won_game if hand.winner is not None else ours > theirs
    yield f"games.{company}.played", hand.winner is not None
    yield f"games.{company}.won", story.won_game
    yield "ended_behind", story.behind and company != DAILY


def _lances(story: Story) -> Additions:
    for lance, taken in story.lances.items():
        yield f"lance.{lance}.played", 1
        yield f"lance.{lance}.won", story.took(lance)
        yield f"lance.{lance}.{'for' if story.took(lance) else 'against'}", taken.piedras


def _bets(story: Story) -> Additions:
    for bet in story.bets:
        kind = "ordagos" if bet.ordago else "bets"
        if bet.seat == story.seat:
            yield f"{kind}.made", 1
            yield f"{kind}.{'refused' if bet.refused else 'accepted'}", 1
            yield "ordagos.won", bet.ordago and not bet.refused and bet.ahead
            yield "bluffs.made", not bet.ahead
            yield "bluffs.worked", not bet.ahead and bet.refused
        elif bet.accepted_by == story.seat:
            yield f"{kind}.taken", 1
            yield "ordagos.taken_won", bet.ordago and not bet.ahead
        elif story.seat in bet.refused_by:
            yield f"{kind}.declined", 1


def _senas(story: Story) -> Additions:
    """A seña that is repeated for the same cards counts once. A stand-in's, made or seen, does not count."""
    seen: dict[tuple[int, int, str], set[int]] = {}
    for sent in story.played.senas:
        if story.played.attendance.was_there_for(sent, story.seat):
            seen.setdefault((sent.seat, sent.mus_round, sent.sena), set()).update(sent.seen_by)
    for (sender, _, _), seen_by in seen.items():
        if sender == story.seat:
            yield "senas.sent", 1
            yield "senas.caught", bool(seen_by - {partner_of(sender)})
        elif pair_of(sender) != story.pair:
            yield "senas.intercepted", story.seat in seen_by


def _deal(story: Story) -> Additions:
    """The first four cards: those drawn later are chosen as much as dealt."""
    deal = story.played.hand.deal
    for seat, cards in enumerate(deal.hands):
        if seat == story.seat or story.played.dealt_to[seat] is None:
            prefix = f"dealt.{deal.reyes}.{'you' if seat == story.seat else 'computers'}"
            dealt = strength(cards, deal.reyes)
            yield f"{prefix}.hands", 1
            for name, holds in HOLDINGS.items():
                yield f"{prefix}.{name}", holds(dealt)


def _feats(story: Story) -> Additions:
    for achievement in ACHIEVEMENTS.values():
        if achievement.in_hand:
            yield achievement.counter, achievement.in_hand(story)
