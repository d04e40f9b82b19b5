"""What talk tells of the hidden hands. It moves the odds that every level decides by."""

from collections.abc import Sequence

import numpy as np

from games.bots.arrays import Floats
from games.bots.batch import Batch
from games.bots.clues import beliefs
from games.bots.hands import all_hands
from games.bots.odds import odds_given
from games.bots.replies import grades
from games.bots.situation import Situation, clues_of, situation_of
from games.engine.events import Drew
from games.engine.seats import partner_of
from games.engine.talk import GRADE, Phrase, Spoken
from games.engine.view import SeatView

# By the grade held and the grade claimed: the answers that a speaker is credited with before any has been
# checked. A rival's are few, so one hand of lies outweighs them, and lies told by habit are read backwards.
_RIVAL = np.array([[0.9, 0.35, 0.25], [0.35, 0.8, 0.35], [0.25, 0.35, 0.9]])
_HUMAN_PARTNER = np.array([[8, 1.8, 0.2], [1.2, 7, 1.8], [0.1, 1.2, 8.7]])
_COMPUTER_PARTNER = 1000 * np.eye(3) + 1
#: By the grade held: how well it fits "Hasta mi compañero", which offers some backing.
_INVITING = np.array([0.8, 1, 0.6])


def current_talk(view: SeatView) -> list[Spoken]:
    """What has been said about the cards that are held now."""
    if not view.talk:
        return []
    mus_round = sum(isinstance(event, Drew) for event in view.events)
    return [said for said in view.talk if said.mus_round == mus_round]


def fit_with_talk(view: SeatView, humans: frozenset[int]) -> Floats | None:
    """By seat and hand: how likely it was to say what it did. None if the others have told nothing."""
    telling = [
        said
        for said in current_talk(view)
        if said.seat != view.seat and (said.phrase in GRADE or said.phrase is Phrase.HASTA_MI_COMPANERO)
    ]
    if not telling:
        return None
    fit = np.ones((4, len(all_hands().strengths)), np.float32)
    for said in telling:
        by_grade = (
            _claims(view, said.seat, humans)[:, GRADE[said.phrase]] if said.phrase in GRADE else _INVITING
        )
        fit[said.seat] *= by_grade[grades(said.phase, view.variant)]
    return fit


def situation_heard(batch: Batch, views: Sequence[SeatView], humans: frozenset[int]) -> Situation:
    """`batch` was read from `views`. A row in which nothing was told is as `situation_of` has it."""
    seen = situation_of(batch)
    fits = {
        row: np.roll(fit, -(view.seat or 0), axis=0)[1:]
        for row, view in enumerate(views)
        if (fit := fit_with_talk(view, humans)) is not None
    }
    if not fits:
        return seen
    rows = np.array(list(fits))
    chances = beliefs(clues_of(seen)[rows]) * np.array(list(fits.values()))
    heard = odds_given(seen.hand[rows], seen.position[rows], chances / chances.sum(2, keepdims=True))
    odds = seen.odds
    odds.pair[rows], odds.own[rows], odds.partner[rows] = heard.pair, heard.own, heard.partner
    return situation_of(batch, odds)


def _claims(view: SeatView, speaker: int, humans: frozenset[int]) -> Floats:
    """By the grade held: the chance that the speaker claims each grade."""
    if partner_of(speaker) != view.seat:
        credit = _RIVAL
    else:
        credit = _HUMAN_PARTNER if speaker in humans else _COMPUTER_PARTNER
    counts = credit + view.candour[speaker]
    chances: Floats = counts / counts.sum(1, keepdims=True)
    return chances
