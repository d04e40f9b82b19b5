"""Games, vacas and partidas: what follows each hand."""

from enum import StrEnum
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from games.engine.cards import Cards
from games.engine.chance import random_hands
from games.engine.hand import Deal, Hand, start
from games.engine.seats import Score, add_to, next_seat
from games.engine.variant import NO_HOUSE_RULES, HouseRules, Variant

REYES = (8, 4)
TARGETS = (40, 30, 35, 25)
GAMES_PER_VACA = (2, 3, 4, 5)
VACAS_PER_PARTIDA = 2
PARTIDA_LENGTHS = (VACAS_PER_PARTIDA, 3)
PIEDRAS_PER_AMARRACO = 5
_ALLOWED = {
    "reyes": REYES,
    "target": TARGETS,
    "games_per_vaca": GAMES_PER_VACA,
    "vacas_per_partida": PARTIDA_LENGTHS,
}


class Length(StrEnum):
    GAME = "game"
    VACA = "vaca"
    PARTIDA = "partida"


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    reyes: int = 8
    target: int = 40
    length: Length = Length.VACA
    games_per_vaca: int = 2
    corrido: bool = False
    senas: bool = True
    house_rules: HouseRules = NO_HOUSE_RULES
    vacas_per_partida: int = VACAS_PER_PARTIDA
    #: With `corrido`, the first hand of every game is played so, and not only the match's.
    corrido_every_game: bool = False

    def __post_init__(self) -> None:
        for name, allowed in _ALLOWED.items():
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} must be one of {', '.join(map(str, sorted(allowed)))}")

    @property
    def variant(self) -> Variant:
        return Variant(self.reyes, self.house_rules)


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
        if rules.length is Length.VACA or vacas[pair] == rules.vacas_per_partida:
            return Standing(games, vacas, pair)
        return Standing((0, 0), vacas)


def first_deal(rules: Rules, mano: int, hands: tuple[Cards, ...]) -> Deal:
    return Deal(rules.reyes, rules.target, mano, (0, 0), hands, rules.corrido, rules.house_rules)


def next_deal(finished: Hand, hands: tuple[Cards, ...], rules: Rules | None = None) -> Deal:
    """Whatever is not named here carries over from hand to hand."""
    new_game = finished.winner is not None
    return replace(
        finished.deal,
        mano=next_seat(finished.mano),
        score=(0, 0) if new_game else finished.score,
        hands=hands,
        corrido=new_game and rules is not None and rules.corrido and rules.corrido_every_game,
    )


def first_hand(rules: Rules, rng: Random) -> Hand:
    return start(first_deal(rules, rng.randrange(4), random_hands(rng)))


def next_hand(finished: Hand, rng: Random, rules: Rules | None = None) -> Hand:
    return start(next_deal(finished, random_hands(rng), rules))


def is_adentro(piedras: int, target: int) -> bool:
    return target - PIEDRAS_PER_AMARRACO <= piedras < target
