"""The words that a newcomer hears at the table, each with the section that explains it."""

import unicodedata

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

_TERMS = (
    (pgettext_lazy("glossary", "Adentro"), _("Five piedras or fewer from winning."), "scoring"),
    (pgettext_lazy("glossary", "Amarraco"), _("A counter worth five piedras."), "scoring"),
    (pgettext_lazy("glossary", "Ciego"), _("“Blind”: holding neither pares nor juego."), "senas"),
    (pgettext_lazy("glossary", "Cut"), _("To end the discards with “no hay mus”."), "mus"),
    (pgettext_lazy("glossary", "Deje"), _("What a refused bet pays, on the spot."), "betting"),
    (pgettext_lazy("glossary", "Duples"), _("Two pairs in one hand."), "pares"),
    (pgettext_lazy("glossary", "En paso"), _("A lance in which nobody bet."), "count"),
    (pgettext_lazy("glossary", "Envido"), _("“I bet”: two piedras, unless you name more."), "betting"),
    (pgettext_lazy("glossary", "Juego"), _("Cards that add up to 31 or more."), "juego"),
    (pgettext_lazy("glossary", "La una"), _("A juego of 31, the best there is."), "juego"),
    (pgettext_lazy("glossary", "Lance"), _("One of the four contests in a hand."), "hand"),
    (pgettext_lazy("glossary", "Mano"), _("The player who speaks first and wins ties."), "hand"),
    (pgettext_lazy("glossary", "Medias"), _("Three cards of one rank."), "pares"),
    (pgettext_lazy("glossary", "No quiero"), _("“I don't want it”: refuses a bet."), "betting"),
    (pgettext_lazy("glossary", "Órdago"), _("A bet of the whole game."), "betting"),
    (pgettext_lazy("glossary", "Partida"), _("A match won by taking two vacas, or three."), "scoring"),
    (pgettext_lazy("glossary", "Paso"), _("“I pass”: no bet for now."), "betting"),
    (pgettext_lazy("glossary", "Piedra"), _("“Stone”: one point of the score."), "scoring"),
    (pgettext_lazy("glossary", "Pitos"), _("A nickname for the ases."), "deck"),
    (pgettext_lazy("glossary", "Postre"), _("The dealer, who speaks last."), "strategy"),
    (pgettext_lazy("glossary", "Quiero"), _("“I want it”: accepts a bet."), "betting"),
    (pgettext_lazy("glossary", "Seña"), _("A gesture that tells your partner your cards."), "senas"),
    (pgettext_lazy("glossary", "Vaca"), _("A set of games, usually the best of three."), "scoring"),
)


def entries() -> list[tuple[str, str, str]]:
    """In the alphabetical order of the reader's language, where Ó files under O."""
    translated = [(str(term), str(meaning), section) for term, meaning, section in _TERMS]
    return sorted(translated, key=lambda entry: unicodedata.normalize("NFD", entry[0].casefold()))
