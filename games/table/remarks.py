"""A review's decisions in plain sentences."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from games.engine.calls import Call, Kind
from games.engine.envites import Envite
from games.engine.lances import Phase
from games.engine.seats import pair_of
from games.study.review import MISTAKE, Decision, Gap, Verdict
from games.table import narration, reasons, words

VERDICTS = {
    # Translators: "the coach" is what gives the hints, here and in the sentences of a review.
    Verdict.SAME: gettext_lazy("Same as the coach"),
    Verdict.CLOSE: gettext_lazy("Too close to call"),
    Verdict.BETTER: gettext_lazy("Better than the coach"),
    Verdict.SLIP: gettext_lazy("Small loss"),
    Verdict.MISTAKE: gettext_lazy("Mistake"),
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
        made = call_words(self.decision.made, self.decision.envite, self.decision.defers)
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
    def told(self) -> str:
        """All of it: the reason, what the coach would have done, and then the figures."""
        return f"{self.explanation} {self.figures}"

    @property
    def explanation(self) -> str:
        return " ".join(filter(None, (self.reason, self.judgement)))

    @property
    def reason(self) -> str:
        """Where the two calls are close, it does not say what to do."""
        reason, close = self.decision.reason, self.decision.verdict is Verdict.CLOSE
        if reason is None:
            return ""
        said = reasons.sentences(reason, with_plan=not (close and reason.fact))
        warning = (
            reasons.ORDAGO_WARNING if self.decision.made.kind is Kind.ORDAGO else reasons.warning(reason)
        )
        return f"{said} {warning}".strip()

    @property
    def judgement(self) -> str:
        verdict, gap = self.decision.verdict, self.decision.hard
        if verdict is Verdict.SAME:
            return _("The coach would have done the same.")
        if verdict is Verdict.BETTER:
            sentence = _("The coach would have chosen “%(call)s”, but yours was better.")
        elif verdict is not Verdict.CLOSE:
            sentence = _("The coach would have chosen “%(call)s”.")
        elif abs(gap.size) < MISTAKE:
            sentence = _("The coach would have chosen “%(call)s”, but yours does about as well.")
        else:
            sentence = _("The coach would have chosen “%(call)s”, but cannot tell which call was better.")
        return sentence % {"call": self._call_of(gap)}

    @property
    def figures(self) -> str:
        return f"{self.chances} {self._outlook()}".strip()

    def _outlook(self) -> str:
        """The other call's chance is given only where the gap is sure, and shows after rounding."""
        decision, gap, own = self.decision, self.decision.alternative, self.decision.chance
        if own is None:
            return ""
        other = min(max(own + gap.size, 0), 1)
        if decision.verdict is Verdict.CLOSE or not gap.is_real or percent(own) == percent(other):
            return outlook(own)
        if decision.verdict is Verdict.SAME:
            return outlook(own, (self._call_of(gap), other))
        terms = {"chance": percent(own), "other": percent(other), "call": self._call_of(gap)}
        if gap.call.cards:
            return _("To win the game: %(chance)s with your discard, and %(other)s with the coach’s.") % terms
        return _("To win the game: %(chance)s with your call, and %(other)s with “%(call)s”.") % terms

    def _call_of(self, gap: Gap) -> str:
        return call_words(gap.call, self.decision.envite, gap.defers)
