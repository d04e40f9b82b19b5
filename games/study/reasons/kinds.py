"""What a reason can say. Reviews store these by value, so a value is never renamed or removed."""

from enum import StrEnum, auto

from msgspec import Struct

from games.engine.lances import Phase, Strength
from games.engine.senas import Sena


class Fact(StrEnum):
    """Something that the player can see or has heard."""

    # In a lance, when the pair is the favourite.
    UNBEATABLE = auto()
    UNBEATABLE_BY_MANO = auto()
    ONLY_A_TIE_LOSES = auto()
    GREAT_CARDS = auto()
    GOOD_CARDS = auto()
    WINS_TIES = auto()
    TWO_AGAINST_ONE = auto()
    PARTNER_SIGNED_STRONG = auto()
    RIVAL_SIGNED_WEAK = auto()
    PARTNER_BET = auto()
    PARTNER_CLAIMS = auto()
    PARTNER_CUT = auto()
    RIVALS_PASSED = auto()
    RIVALS_CUT_WITH_HIGH_CARDS = auto()
    RIVALS_WANTED_MUS = auto()
    PARTNER_IS_LIKELIER = auto()
    # In a lance, when it is not.
    AWFUL_CARDS = auto()
    POOR_CARDS = auto()
    MIDDLING_CARDS = auto()
    LOSES_TIES = auto()
    RIVAL_SIGNED_THE_SAME = auto()
    PARTNER_LOSES_TIES = auto()
    BOTH_HOLD = auto()
    CUT_AND_BOTH_HOLD = auto()
    ALONE = auto()
    PARTNER_SIGNED_WEAK = auto()
    RIVAL_SIGNED_STRONG = auto()
    RIVALS_RAISED = auto()
    RIVALS_SAID_ORDAGO = auto()
    RIVALS_BET = auto()
    RIVALS_CUT = auto()
    RIVAL_DREW_ONE = auto()
    PARTNER_HAS_NOTHING = auto()
    PARTNER_PASSED = auto()
    # In a lance, when nothing stands out.
    CARDS = auto()
    # In the mus.
    MADE_HAND = auto()
    FAIR_HAND = auto()
    SMALL_HAND = auto()
    NO_HAND = auto()
    PARTNER_SIGNED = auto()
    PARTNER_SAYS_CUT = auto()
    PARTNER_SAYS_MUS = auto()
    PARTNER_IS_BLIND = auto()
    RIVAL_IS_BLIND = auto()
    RIVAL_SIGNED = auto()
    # At a discard.
    KEEPS_REYES = auto()
    KEEPS_ASES = auto()
    KEEPS_PARES = auto()
    KEEPS_THIRTY = auto()
    KEEPS_FIGURES = auto()
    KEEPS_LOW_CARDS = auto()
    KEEPS_SOME = auto()
    KEEPS_NOTHING = auto()


class Plan(StrEnum):
    """What to do about it."""

    PASS = auto()
    PASS_FOR_A_BETTER_LANCE = auto()
    PASS_WHEN_CLOSE = auto()
    PASS_TO_TRAP = auto()
    PASS_WITH_THE_LEAD = auto()
    PASS_ANYWAY = auto()
    BET = auto()
    BET_WHEN_CLOSE = auto()
    RAISE = auto()
    BLUFF = auto()
    ORDAGO = auto()
    ORDAGO_FROM_BEHIND = auto()
    FIGHT = auto()
    FIGHT_AS_UNDERDOG = auto()
    FIGHT_WITH_A_BLUFF = auto()
    ACCEPT = auto()
    ACCEPT_WHEN_CLOSE = auto()
    ACCEPT_FOR_THE_PRICE = auto()
    ACCEPT_FROM_BEHIND = auto()
    DEJE_LOSES = auto()
    REFUSE = auto()
    REFUSE_ORDAGO = auto()
    REFUSE_WITH_THE_LEAD = auto()
    REFUSE_ANYWAY = auto()
    LEAVE_TO_PARTNER = auto()
    PARTNER_ANSWERS = auto()
    HEAR_PARTNER = auto()
    CUT = auto()
    CUT_TO_DENY = auto()
    CUT_NEAR_THE_END = auto()
    CUT_TO_FIGHT = auto()
    DRAW = auto()
    DRAW_ANYWAY = auto()
    UNUSUAL_DISCARD = auto()


class Reason(Struct, frozen=True, omit_defaults=True):
    """It has all that its words need. Reviews store it by field name, so a new field needs a default."""

    phase: Phase
    #: The player's cards, or at a discard those that are kept.
    held: Strength
    #: None when the score alone decides.
    fact: Fact | None
    #: None when the fact says it all.
    plan: Plan | None
    #: The one that the fact is about.
    sena: Sena | None = None
    #: The piedras that the player's pair and the rivals are short of the game.
    needs: tuple[int, int] = (0, 0)
    deje: int = 0
    stake: int = 0
    #: The pair has next to no chance in the lance.
    hopeless: bool = False
    #: The call is an órdago, or answers one.
    stakes_game: bool = False
