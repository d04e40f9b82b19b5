"""Whom Hard meets in training, and under what rules."""

import numpy as np
from msgspec.structs import replace

from games.bots.variants import DECK_OF
from games.engine.match import TARGETS
from games.lab.training.league import Match, Role
from games.lab.training.random_styles import plain_style, sparring_style

_SOBER, _BOLD, _FIXED = Role
_ALONE, _AGAINST_BOLD, _AGAINST_FIXED = ((_SOBER, rival) * 2 for rival in Role)
#: How often each seating comes up. A FIXED third seat is a partner who bets their own cards.
_SEATINGS = {
    _AGAINST_BOLD: 0.45,
    _AGAINST_FIXED: 0.22,
    (_SOBER, _FIXED, _FIXED, _FIXED): 0.2,
    (_SOBER, _SOBER, _FIXED, _SOBER): 0.03,
    _ALONE: 0.1,
}
#: Of the tables against FIXED rivals, once there are veterans.
_VETERANS = 0.4
_FOUR_REYES, _HOUSE_RULES, _DISGUISED = 0.45, 0.25, 0.2


def new_match(rng: np.random.Generator, veterans: int = 0) -> Match:
    """`veterans` is how many earlier bold networks there are to meet again."""
    roles = list(_SEATINGS)[rng.choice(len(_SEATINGS), p=list(_SEATINGS.values()))]
    match, beside_plain_partner = _with_any_rules(roles, rng), roles[2] is _FIXED
    if roles == _AGAINST_FIXED and veterans and rng.random() < _VETERANS:
        return replace(match, veteran=int(rng.integers(veterans)))
    if roles[1] is _FIXED:
        plain_rivals = rng.random() < (0.7 if beside_plain_partner else 0.45)
        match = replace(match, style=plain_style(rng) if plain_rivals else sparring_style(rng))
    if beside_plain_partner:
        human = rng.random() < 0.85
        quiet = (False, False, human and rng.random() < 0.3, False)
        match = replace(match, partner_style=plain_style(rng), human_partner=human, quiet=quiet)
    return match


def match_alone(rng: np.random.Generator) -> Match:
    return _with_any_rules(_ALONE, rng)


def _with_any_rules(roles: tuple[Role, ...], rng: np.random.Generator) -> Match:
    plain, *with_house_rules = np.flatnonzero(int(rng.random() < _FOUR_REYES) == DECK_OF).tolist()
    target = max(TARGETS) if rng.random() < 0.6 else TARGETS[rng.integers(len(TARGETS))]
    # Some games start at any score, or lopsided ones would hardly be practised.
    first, second = (target, target) if rng.random() < 0.9 else rng.integers(1, target + 1, 2).tolist()
    return Match(
        roles,
        variant=int(rng.choice(with_house_rules)) if rng.random() < _HOUSE_RULES else plain,
        need=(first, second),
        games=1 if rng.random() < 0.75 else 3,
        senas_on=rng.random() < 0.88,
        quiet=(rng.random() < 0.08, rng.random() < 0.08, False, False),
        disguised=rng.random() < _DISGUISED,
    )
