"""A review's decisions in plain sentences."""

from collections.abc import Mapping

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from games.engine.calls import Call
from games.engine.envites import Envite
from games.engine.lances import Phase
from games.engine.seats import pair_of
from games.study.review import MISTAKE, Decision, Verdict
from games.table import narration, words

VERDICTS = {
    # Translators: "the coach" is what gives the hints, here and in the sentences of a review.
    Verdict.SAME: gettext_lazy("Same as the coach"),
    Verdict.CLOSE: gettext_lazy("Too close to call"),
    Verdict.BETTER: gettext_lazy("Better than the coach"),
    Verdict.SLIP: gettext_lazy("Small loss"),
    Verdict.MISTAKE: gettext_lazy("Mistake"),
    Verdict.BLUFF: gettext_lazy("Room for a bluff"),
}


def percent(chance: float) -> str:
    # Translators: a percentage, such as 45%.
    return _("%(number)s%%") % {"number": round(100 * chance)}


def call_words(call: Call, envite: Envite | None, defers: bool = False) -> str:
    if defers:
        return _("Tú dirás")
    name = words.call_name(call.kind, call.amount, facing=envite is not None and envite.bettor is not None)
    # With their suits, since "Discard 3" would read as three cards.
    thrown = ", ".join(words.card_name(card) for card in call.cards)
    return narration.labelled(_("Discard"), thrown) if thrown else name


def chances(lances: Mapping[Phase, float]) -> str:
    if len(lances) == 1:
        [(lance, chance)] = lances.items()
        terms = {"lance": words.PHASES[lance], "chance": percent(chance)}
        return _("Your pair's chance at %(lance)s: %(chance)s.") % terms
    each = ", ".join(
        f"{words.PHASES[lance]}\N{NO-BREAK SPACE}{percent(one)}" for lance, one in lances.items()
    )
    return _("Your pair's chances: %(chances)s.") % {"chances": each}


def outlook(chance: float, other: tuple[str, float] | None = None) -> str:
    """The chance of the game after the coach's call. Another call is named only if it shows as worse."""
    terms = {"chance": percent(chance)}
    if other is None or round(100 * other[1]) >= round(100 * chance):
        return _("To win the game: %(chance)s.") % terms
    terms |= {"call": other[0], "other": percent(other[1])}
    return _("To win the game: %(chance)s, against %(other)s with “%(call)s”.") % terms


class Remark(Struct, frozen=True):
    """One decision, as a review tells it."""

    hand_number: int
    replay: str
    decision: Decision

    @property
    def heading(self) -> str:
        made = call_words(self.decision.made, self.decision.envite)
        return narration.labelled(words.PHASES[self.decision.phase], made) if self.decision.envite else made

    @property
    def verdict(self) -> str:
        return str(VERDICTS[self.decision.verdict])

    @property
    def situation(self) -> str:
        envite, score, us = self.decision.envite, self.decision.score, pair_of(self.decision.made.seat)
        terms = {"hand": self.hand_number, "score": f"{score[us]}–{score[1 - us]}"}
        if envite is None or envite.bettor is None:
            return _("Hand %(hand)s, at %(score)s") % terms
        if envite.ordago:
            return _("Hand %(hand)s, at %(score)s, facing an órdago") % terms
        return _("Hand %(hand)s, at %(score)s, facing a bet of %(stake)s") % (terms | {"stake": envite.stake})

    @property
    def chances(self) -> str:
        return chances(self.decision.lances)

    @property
    def judgement(self) -> str:
        decision = self.decision
        gap = decision.alternative if decision.verdict is Verdict.SAME else decision.hard
        terms = {
            "call": _("Tú dirás") if gap.defers else call_words(gap.call, decision.envite),
            "points": number_format(round(100 * abs(gap.size), 1), 1),
        }
        if decision.verdict is Verdict.SAME and not (gap.is_real and gap.size < 0):
            return _("The coach would have done the same.")
        if decision.verdict is Verdict.CLOSE and abs(gap.size) >= MISTAKE:
            # The gap is unsure because the deals disagree wildly, so its size would only mislead.
            unsure = _("The coach would have chosen “%(call)s”, but cannot tell which call was better.")
            return unsure % terms
        sentences = {
            # Translators: "points" are percentage points, not the points of a hand, in these four sentences.
            Verdict.SAME: _(
                "The coach would have done the same. “%(call)s” would have cut your chance of winning the "
                "game by %(points)s points."
            ),
            Verdict.CLOSE: _(
                "The coach would have chosen “%(call)s”. The difference in your chance of winning the game, "
                "%(points)s points, is too small to be sure of."
            ),
            Verdict.BETTER: _(
                "The coach would have chosen “%(call)s”, but yours added %(points)s points to your chance of "
                "winning the game."
            ),
        }
        worse = _(
            "The coach would have chosen “%(call)s”, adding %(points)s points to your chance of winning the "
            "game."
        )
        bluff = _(
            "The coach would have bluffed with “%(call)s”, which adds %(points)s points against rivals who "
            "play like Hard."
        )
        return sentences.get(decision.verdict, bluff if decision.coach_bluffs else worse) % terms
