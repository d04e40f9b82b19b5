"""The sentences of the coach's reasons. `games.table.reasons` fills them in."""

from django.utils.translation import gettext_lazy

from games.study.reasons import Fact, Plan

# Translators: in these sentences "hand" is like "two reyes", "as-4", "par de sotas" or "31".
# "lance" is like "at Grande", and "declared" is Pares or Juego. The numbers are piedras.
# "not_enough" is a clause like "with two reyes you will often fall short".
FACTS = {
    Fact.UNBEATABLE: gettext_lazy("With %(hand)s, nobody can beat you %(lance)s."),
    Fact.UNBEATABLE_BY_MANO: gettext_lazy(
        "With %(hand)s, and ahead of them in a tie, you cannot lose %(lance)s."
    ),
    Fact.ONLY_A_TIE_LOSES: gettext_lazy(
        "With %(hand)s, only a tie with a rival who speaks before you can beat you."
    ),
    Fact.GREAT_CARDS: gettext_lazy("With %(hand)s, few hands beat you %(lance)s."),
    Fact.GOOD_CARDS: gettext_lazy("With %(hand)s you beat most hands %(lance)s."),
    Fact.WINS_TIES: gettext_lazy("You have %(hand)s and speak before them, so a tie is yours."),
    Fact.TWO_AGAINST_ONE: gettext_lazy("You have %(hand)s, and %(lance)s you are two against one."),
    Fact.PARTNER_SIGNED_STRONG: gettext_lazy(
        "Your partner has signed %(sena)s, which counts for a lot %(lance)s."
    ),
    Fact.RIVAL_SIGNED_WEAK: gettext_lazy(
        "You caught a rival signing %(sena)s, which is little to fear %(lance)s."
    ),
    Fact.PARTNER_BET: gettext_lazy("Your partner has bet %(lance)s, so they should have something."),
    Fact.PARTNER_CLAIMS: gettext_lazy("Your partner says that they have good cards %(lance)s."),
    Fact.PARTNER_CUT: gettext_lazy("Your partner cut the mus, so they should have good cards."),
    Fact.RIVALS_PASSED: gettext_lazy("They have passed %(lance)s, so they cannot have much."),
    Fact.RIVALS_CUT_WITH_HIGH_CARDS: gettext_lazy("They cut the mus, and whoever cuts seldom has low cards."),
    Fact.RIVALS_WANTED_MUS: gettext_lazy("Both of them wanted mus, so they cannot have much."),
    Fact.PARTNER_IS_LIKELIER: gettext_lazy("With %(hand)s, you are counting on your partner %(lance)s."),
    Fact.AWFUL_CARDS: gettext_lazy("With %(hand)s, almost any hand beats you %(lance)s."),
    Fact.POOR_CARDS: gettext_lazy("With %(hand)s, most hands beat you %(lance)s."),
    Fact.MIDDLING_CARDS: gettext_lazy("With %(hand)s you have nothing special %(lance)s."),
    Fact.LOSES_TIES: gettext_lazy("You have %(hand)s, but a rival speaks before you and wins a tie."),
    Fact.RIVAL_SIGNED_THE_SAME: gettext_lazy(
        "You caught a rival signing 31, and they speak first, so theirs beats yours."
    ),
    Fact.PARTNER_LOSES_TIES: gettext_lazy(
        "Your partner has 31, but a rival who speaks earlier probably has it too."
    ),
    Fact.BOTH_HOLD: gettext_lazy("Both of them have %(declared)s: %(not_enough)s."),
    Fact.CUT_AND_BOTH_HOLD: gettext_lazy("They cut, and both have %(declared)s: %(not_enough)s."),
    Fact.ALONE: gettext_lazy("Both of them have %(declared)s and your partner does not: %(not_enough)s."),
    Fact.PARTNER_SIGNED_WEAK: gettext_lazy(
        "Your partner’s seña (%(sena)s) is little help %(lance)s, and %(not_enough)s."
    ),
    Fact.RIVAL_SIGNED_STRONG: gettext_lazy(
        "You caught a rival signing %(sena)s, which is bad news %(lance)s."
    ),
    Fact.RIVALS_RAISED: gettext_lazy("They have raised: %(not_enough)s."),
    Fact.RIVALS_SAID_ORDAGO: gettext_lazy("Against an órdago %(lance)s, %(not_enough)s."),
    Fact.RIVALS_BET: gettext_lazy("They have bet %(lance)s: %(not_enough)s."),
    Fact.RIVALS_CUT: gettext_lazy("They cut the mus, so they have cards: %(not_enough)s."),
    Fact.RIVAL_DREW_ONE: gettext_lazy("A rival drew only one card: %(not_enough)s."),
    Fact.PARTNER_HAS_NOTHING: gettext_lazy("Your partner says that they have nothing, and %(not_enough)s."),
    Fact.PARTNER_PASSED: gettext_lazy("Your partner has passed, and %(not_enough)s."),
    Fact.CARDS: gettext_lazy("You have %(hand)s %(lance)s."),
    Fact.MADE_HAND: gettext_lazy("With %(hand)s you already have a hand."),
    Fact.FAIR_HAND: gettext_lazy("You have %(hand)s, which is not bad."),
    Fact.SMALL_HAND: gettext_lazy("You have only %(hand)s, and no juego."),
    Fact.NO_HAND: gettext_lazy("You have neither pares nor juego."),
    Fact.PARTNER_SIGNED: gettext_lazy("Your partner has signed %(sena)s."),
    Fact.PARTNER_SAYS_CUT: gettext_lazy("Your partner has told you to cut."),
    Fact.PARTNER_SAYS_MUS: gettext_lazy("Your partner has asked for new cards."),
    Fact.PARTNER_IS_BLIND: gettext_lazy("Your partner has signed that they have neither pares nor juego."),
    Fact.RIVAL_IS_BLIND: gettext_lazy("You caught a rival signing that they have neither pares nor juego."),
    Fact.RIVAL_SIGNED: gettext_lazy("You caught a rival signing %(sena)s."),
    Fact.KEEPS_REYES: gettext_lazy("Keep %(hand)s: no card is better for Grande, Pares and Juego."),
    Fact.KEEPS_ASES: gettext_lazy("Keep %(hand)s: they give you Chica and Pares."),
    Fact.KEEPS_PARES: gettext_lazy("Keep %(hand)s: your pares are safe, and may improve."),
    Fact.KEEPS_THIRTY: gettext_lazy(
        "These three make 30: any card gives you juego, and the lowest gives you 31."
    ),
    Fact.KEEPS_FIGURES: gettext_lazy("Keep %(hand)s: cards worth ten bring juego within reach."),
    Fact.KEEPS_LOW_CARDS: gettext_lazy("Keep %(hand)s, and draw for Chica."),
    Fact.KEEPS_SOME: gettext_lazy("Keep %(hand)s, the best that you have to build on."),
    Fact.KEEPS_NOTHING: gettext_lazy("Nothing here is worth keeping: draw four new cards."),
}
PLANS = {
    Plan.PASS: gettext_lazy("Better to pass."),
    Plan.PASS_FOR_A_BETTER_LANCE: gettext_lazy(
        "They are %(theirs)s from going out, but save the fight for a later lance."
    ),
    Plan.PASS_WHEN_CLOSE: gettext_lazy("But the lance is close, and passing is sound."),
    Plan.PASS_TO_TRAP: gettext_lazy("Pass all the same, and let them do the betting."),
    Plan.PASS_WITH_THE_LEAD: gettext_lazy("But you are %(ours)s from going out, and need take no risk."),
    Plan.PASS_ANYWAY: gettext_lazy("Even so, a bet gains little here."),
    Plan.BET: gettext_lazy("Bet, and make them pay to see."),
    Plan.BET_WHEN_CLOSE: gettext_lazy("The lance is close, but a bet also wins it if they refuse."),
    Plan.RAISE: gettext_lazy("Even after their bet you are the favourites, so raise."),
    Plan.BLUFF: gettext_lazy("A bet here is a bluff: it counts on their refusing."),
    Plan.ORDAGO: gettext_lazy("With such an edge, go for everything."),
    Plan.ORDAGO_FROM_BEHIND: gettext_lazy("You are %(gap)s behind, and one lance is your best way back."),
    Plan.FIGHT: gettext_lazy("They are %(theirs)s from going out, so this is the lance to fight for."),
    Plan.FIGHT_AS_UNDERDOG: gettext_lazy(
        "They are %(theirs)s from going out, and giving way all but loses the game. Fight, even with "
        "%(hand)s."
    ),
    Plan.FIGHT_WITH_A_BLUFF: gettext_lazy(
        "They are %(theirs)s from going out, and giving way all but loses the game. With %(hand)s, all that"
        " is left is a bluff."
    ),
    Plan.ACCEPT: gettext_lazy("You are the favourites, so accept."),
    Plan.ACCEPT_WHEN_CLOSE: gettext_lazy("The lance is close and refusing has a price too, so accept."),
    Plan.ACCEPT_FOR_THE_PRICE: gettext_lazy(
        "Accept all the same: refusing gives them the lance and %(deje)s for certain."
    ),
    Plan.ACCEPT_FROM_BEHIND: gettext_lazy("Refusing would leave you well behind, so accept."),
    Plan.DEJE_LOSES: gettext_lazy("The deje would give them the game, so you cannot refuse."),
    Plan.REFUSE: gettext_lazy("Refuse: better to give them %(deje)s than %(stake)s."),
    Plan.REFUSE_ORDAGO: gettext_lazy("Refuse: better to give them %(deje)s than the game."),
    Plan.REFUSE_WITH_THE_LEAD: gettext_lazy("But you lead by %(gap)s, and have too much to lose."),
    Plan.REFUSE_ANYWAY: gettext_lazy("Even so, it is not worth that much risk."),
    Plan.LEAVE_TO_PARTNER: gettext_lazy("Refuse for yourself: if anyone accepts, it should be your partner."),
    Plan.PARTNER_ANSWERS: gettext_lazy("Let your partner answer: theirs are the cards that count."),
    Plan.HEAR_PARTNER: gettext_lazy("Hear your partner first: if they refuse, you are still asked."),
    Plan.CUT: gettext_lazy("Cut, and give them no new cards."),
    Plan.CUT_TO_DENY: gettext_lazy("Cut all the same: a draw would help them more than you."),
    Plan.CUT_NEAR_THE_END: gettext_lazy("You are %(ours)s from going out: cut, and give them no new cards."),
    Plan.DRAW: gettext_lazy("Mus, and hope for better."),
    Plan.DRAW_ANYWAY: gettext_lazy("Even so, there is no need to cut with it here."),
    Plan.UNUSUAL_DISCARD: gettext_lazy("Not the usual discard, but here it wins the game more often."),
    Plan.CUT_TO_FIGHT: gettext_lazy("They are %(theirs)s from going out: cut, and fight with what you have."),
}
FALLS_SHORT = gettext_lazy("with %(hand)s you will often fall short")
NO_CHANCE = gettext_lazy("with %(hand)s you have next to no chance")
