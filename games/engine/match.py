"""Games, vacas and partidas: what follows each hand."""

from enum import StrEnum
from random import Random

from msgspec import Struct

from games.engine.chance import random_hands
from games.engine.hand import Deal, Hand, start
from games.engine.seats import Score, add_to, next_seat

REYES = (8, 4)
TARGETS = (40, 30, 35, 25)
GAMES_PER_VACA = (2, 3, 4)
VACAS_PER_PARTIDA = 2
PIEDRAS_PER_AMARRACO = 5


class Length(StrEnum):
    GAME = "game"
    VACA = "vaca"
    PARTIDA = "partida"


class Rules(Struct, frozen=True):
    reyes: int = 8
    target: int = 40
    length: Length = Length.VACA
    games_per_vaca: int = 2
    corrido: bool = False
    senas: bool = True

    def __post_init__(self) -> None:
        for name, allowed in (("reyes", REYES), ("target", TARGETS), ("games_per_vaca", GAMES_PER_VACA)):
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} must be one of {', '.join(map(str, sorted(allowed)))}")


class Standing(Struct, frozen=True):
    """Games won in the current vaca, vacas won, and the pair that has won the match."""

    games: Score = (0, 0)
    vacas: Score = (0, 0)
    winner: int | None = None

    def after(self, hand: Hand, rules: Rules) -> "Standing":
        pair = hand.winner
        if pair is None:
            return self
        games = add_to(self.games, pair, 1)
        if rules.length is Length.GAME:
            return Standing(games, self.vacas, pair)
        if games[pair] < rules.games_per_vaca:
            return Standing(games, self.vacas)
        vacas = add_to(self.vacas, pair, 1)
        if rules.length is Length.VACA or vacas[pair] == VACAS_PER_PARTIDA:
            return Standing(games, vacas, pair)
        return Standing((0, 0), vacas)


def first_hand(rules: Rules, rng: Random) -> Hand:
    return start(Deal(rules.reyes, rules.target, rng.randrange(4), (0, 0), random_hands(rng), rules.corrido))


def next_hand(finished: Hand, rng: Random) -> Hand:
    score = finished.score if finished.winner is None else (0, 0)
    deal = finished.deal
    return start(Deal(deal.reyes, deal.target, next_seat(finished.mano), score, random_hands(rng)))


def is_adentro(piedras: int, target: int) -> bool:
    return target - PIEDRAS_PER_AMARRACO <= piedras < target
