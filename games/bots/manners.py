"""How a computer player treats a human partner."""

from enum import StrEnum

from games.bots.arrays import Flags
from games.bots.batch import MUS_STAGE
from games.bots.discards import hand_values
from games.bots.hands import JUEGO, PARES, all_hands, hand_number
from games.bots.hearsay import current_talk
from games.bots.moves import Move
from games.bots.prudence import FINE_HAND, MOST_MUS_ROUNDS
from games.bots.replies import grade_of
from games.bots.situation import PARTNER, Situation
from games.engine.events import Drew
from games.engine.lances import Pares
from games.engine.seats import pair_of
from games.engine.talk import GOOD, POOR, Phrase
from games.engine.view import SeatView

#: As a chance of beating both rivals.
_CLEARLY_STRONG = 0.75
_SMALL_STAKE = 5
#: The pair's chance in the lance from which it takes up an invitation to bet.
_WORTH_A_BET = 0.4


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


def heeded_move(move: int, view: SeatView, allowed: Flags, chance: float) -> int:
    """The move once it has done as its partner asked, and kept its own word. `chance` is the pair's."""
    ours = [
        said
        for said in current_talk(view)
        if pair_of(said.seat) == pair_of(view.seat or 0) and said.phase is view.phase
    ]
    phrases = {said.phrase for said in ours}
    if Phrase.CORTA in phrases:
        return Move.NO_HAY_MUS
    if Phrase.DALE_MUS in phrases and would_heed_an_answer(view):
        return Move.MUS
    if Phrase.HASTA_MI_COMPANERO in phrases and move == Move.PASO and allowed[Move.ENVIDO_2]:
        has_something = grade_of(view.cards, view.phase, view.variant) != POOR
        return Move.ENVIDO_2 if has_something and chance > _WORTH_A_BET else move
    return move


def would_heed_an_answer(view: SeatView) -> bool:
    """Whether its partner's word could stop it from cutting, or from accepting the bet."""
    if view.envite is None:
        draws = sum(isinstance(event, Drew) for event in view.events)
        value = hand_values()[hand_number(view.cards, view.variant)]
        return draws < MOST_MUS_ROUNDS and bool(value <= FINE_HAND)
    rivals_need = view.target - view.score[1 - pair_of(view.seat or 0)]
    return view.envite.deje < rivals_need and grade_of(view.cards, view.phase, view.variant) != GOOD
