"""How an estimate expects each seat to play: a computer as itself, and a person in a mix of styles."""

import numpy as np

from games.bots import hard, people
from games.bots.arrays import Flags, Floats, Ints
from games.bots.hard import trained
from games.bots.last_chance import should_fight
from games.bots.levels import Level, strategy_for
from games.bots.lineup import Lineup
from games.bots.manners import Partner, polite_moves
from games.bots.moves import KINDS, Move
from games.bots.prudence import fighting_moves, plain_moves
from games.bots.situation import Situation
from games.bots.strategy import Strategy
from games.bots.styles import DICE
from games.engine.seats import partner_of, speaking_order
from games.engine.view import SeatView

#: A style is asked this many times with different dice, to find how often it makes a call.
_THROWS = 4
#: By move: a number that all sizes of envido share, since a style's size says nothing of its cards.
_KIND = np.array([KINDS.index(kind) for kind in KINDS])
#: By the rivals' level: the log-odds that someone who follows the hints wins a whole game.
_EDGE = {Level.EASY: 0.97, Level.NORMAL: 0.68, Level.HARD: 0.28}
#: And how much the score then matters, beside what it does between Hard players. Both are near a logistic
#: fit of who won, on the score before each hand, over games of `mus arena coach LEVEL`.
_LEAD = {Level.EASY: 0.88, Level.NORMAL: 1.0, Level.HARD: 0.87}
_WHOLE_GAME = 80


def _sound_moves(seen: Situation) -> Flags:
    return fighting_moves(plain_moves(seen), seen, should_fight(seen))


#: Stands for the viewer's own later calls.
SOUND = Strategy(hard.decide, _sound_moves)


class SeatModels:
    """Seats are positions. `styles` has a place in `PEOPLE` by row and position, which only people use."""

    def __init__(self, view: SeatView, lineup: Lineup) -> None:
        seats, humans = speaking_order(view.mano), lineup.humans
        self._viewer, self._level = seats.index(view.seat or 0), lineup.level
        self._tallies = [view.tallies[seat] for seat in seats]
        self.is_person: Flags = np.array([seat in humans for seat in seats])
        self._is_polite = np.array([seat not in humans and partner_of(seat) in humans for seat in seats])
        own = [
            None if seat in humans else strategy_for(lineup.level, lineup.characters[seat]) for seat in seats
        ]
        own[self._viewer] = own[self._viewer] or SOUND
        #: None stands for the people.
        self._strategies = list(dict.fromkeys(own))
        self._plays_as = np.array([self._strategies.index(one) for one in own])

    def draw_styles(self, count: int, favour: Floats, rng: np.random.Generator) -> Ints:
        """`favour` is by position and style, and multiplies its chance."""
        styles = np.zeros((count, 4), int)
        for position in np.flatnonzero(self.is_person):
            chances = people.likely_styles(self._tallies[position]) * favour[position]
            styles[:, position] = rng.choice(len(chances), count, p=chances / chances.sum())
        return styles

    def moves(self, seen: Situation, styles: Ints, dice: Floats, deferred_to: Flags) -> Ints:
        """`deferred_to` marks the rows in which the actor answers for a partner who has said "Tú dirás"."""
        moves, plays_as = np.zeros(len(dice), int), self._plays_as[seen.position]
        for number, strategy in enumerate(self._strategies):
            if not len(rows := np.flatnonzero(plays_as == number)):
                continue
            own = seen.take(rows)
            if strategy is None:
                allowed = people.allowed_moves(own, styles[rows, own.position])
                moves[rows] = people.moves(own, styles[rows, own.position], allowed, dice[rows])
            else:
                moves[rows] = strategy.decide(
                    own, self._allowed(strategy, own, deferred_to[rows]), dice[rows]
                )
        if self.is_person[self._viewer] and seen.ordago.any():
            # Hard does not know how much more a sound pair has to lose against weak rivals.
            after_refusing = self.game_chances(seen.prospects[:, 1], seen.need, styles)
            rash = seen.ordago & (seen.position == self._viewer) & (seen.now.pair < after_refusing)
            moves[rash] = Move.NO_QUIERO
        return moves

    def chance_of(self, move: Move, seen: Situation, styles: Ints, rng: np.random.Generator) -> Floats:
        """By row: how likely the actor was to make it. All rows have the same actor."""
        count, position = len(styles), seen.position[0]
        strategy, style = self._strategies[self._plays_as[position]], styles[:, position]
        if strategy is None:
            allowed = people.allowed_moves(seen, style)
        else:
            allowed = self._allowed(strategy, seen, np.zeros(count, bool))
            if strategy.decide is hard.decide:
                return trained().policy.played_chances(seen, allowed)[:, move]
        # Evenly spaced throws are surer than independent ones.
        throws = (rng.random((count, DICE)) + np.arange(_THROWS)[:, None, None] / _THROWS) % 1
        made = [
            strategy.decide(seen, allowed, dice) if strategy else people.moves(seen, style, allowed, dice)
            for dice in throws
        ]
        chances: Floats = (_KIND[made] == _KIND[move]).mean(0)
        return chances

    def game_chances(self, even: Floats, need: Ints, styles: Ints) -> Floats:
        """The viewer's chance of the game at this table, from `even`: that between four Hard players."""
        if not self.is_person[self._viewer]:
            return even
        rivals = slice(1 - self._viewer % 2, None, 2)
        edges = np.where(self.is_person, people.EDGES[styles], _EDGE[self._level])[:, rivals]
        leads = np.where(self.is_person, people.LEADS[styles], _LEAD[self._level])[:, rivals]
        # A pair loses by its weaker player, and skill tells for more, the more is left to play.
        edge, lead = edges.max(1), leads.min(1)
        ours = even**lead * np.exp(edge * np.cbrt(need.clip(0).sum(1) / _WHOLE_GAME))
        chances: Floats = ours / (ours + (1 - even) ** lead)
        return chances

    def _allowed(self, strategy: Strategy, seen: Situation, deferred_to: Flags) -> Flags:
        allowed, polite = strategy.allow(seen), self._is_polite[seen.position]
        for manners, rows in (
            (Partner.HUMAN, polite & ~deferred_to),
            (Partner.HUMAN_DEFERRING, polite & deferred_to),
        ):
            if rows.any():
                allowed[rows] = polite_moves(allowed, seen, manners)[rows]
        return allowed
