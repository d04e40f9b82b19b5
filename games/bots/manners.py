"""How a computer player treats a human partner."""

from enum import StrEnum

from games.bots.arrays import Flags
from games.bots.batch import MUS_STAGE
from games.bots.hands import JUEGO, PARES, all_hands
from games.bots.moves import Move
from games.bots.prudence import FINE_HAND
from games.bots.situation import PARTNER, Situation
from games.engine.lances import Pares

#: As a chance of beating both rivals.
_CLEARLY_STRONG = 0.75
_SMALL_STAKE = 5


class Partner(StrEnum):
    """Who sits opposite, as far as manners go."""

    COMPUTER = "computer"
    HUMAN = "human"
    #: A person who has said "Tú dirás" to the bet on the table.
    HUMAN_DEFERRING = "human_deferring"


def polite_moves(allowed: Flags, seen: Situation, partner: Partner) -> Flags:
    """`allowed` without what would be rude. It never takes away the last move left."""
    if partner is Partner.COMPUTER:
        return allowed
    polite = allowed.copy()
    worth = all_hands().worth[seen.hand]
    ordinary = (worth[:, PARES] < Pares.MEDIAS) & (worth[:, PARES] + worth[:, JUEGO] < 3)
    mano_wants_cards = (seen.stage == MUS_STAGE) & (seen.position == PARTNER)
    # A person cannot be counted on to have read the señas and cut.
    polite[(seen.value > FINE_HAND) & allowed[:, Move.NO_HAY_MUS], Move.MUS] = False
    polite[mano_wants_cards & ordinary & polite[:, Move.MUS], Move.NO_HAY_MUS] = False
    if partner is Partner.HUMAN:
        partner_refused = seen.last_word & seen.speakers[:, PARTNER]
        gives_way = partner_refused & (seen.now.own < _CLEARLY_STRONG) & allowed[:, Move.NO_QUIERO]
        polite[gives_way, Move.QUIERO :] = False
    else:
        # Hard leaves the answer to whoever holds the cards, but "Tú dirás" asks it to speak for both.
        favoured = (
            (seen.deje == 1) & (seen.stake <= _SMALL_STAKE) & ~seen.ordago & (seen.now.pair > _CLEARLY_STRONG)
        )
        polite[favoured, Move.NO_QUIERO] = False
    return polite
