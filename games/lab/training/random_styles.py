"""Random playing styles, sound and wild, from which Hard learns to tell one rival from another."""

import numpy as np

from games.bots.styles import Style

_NEVER = 1.5


def sound_style(rng: np.random.Generator) -> Style:
    between = rng.uniform
    return Style(
        cut=between(7, 13) if rng.random() < 0.8 else 0,
        bet=between(0.4, 0.85),
        raise_=between(0.65, 1),
        ordago=between(0.88, 1.05),
        caution=between(-0.15, 0.35),
        ordago_caution=between(-0.05, 0.4),
        reading=between(0, 1.2),
        despair=between(0, 0.3),
        bluff=max(0, between(-0.25, 0.35)),
        heavy=max(0, between(-0.4, 0.7)),
        blur=between(0, 1),
    )


def plain_style(rng: np.random.Generator) -> Style:
    """A steady player who bets their own good cards, from any seat."""
    between = rng.uniform
    return Style(
        cut=between(9, 12),
        bet=between(0.52, 0.75),
        raise_=between(0.72, 0.92),
        ordago=between(0.93, 1.02),
        caution=between(-0.05, 0.18),
        ordago_caution=between(0.05, 0.3),
        reading=between(0.4, 1.2),
        despair=between(0.03, 0.25),
        bluff=between(0, 0.2),
        heavy=between(0, 0.35),
        blur=between(0, 0.7),
    )


def sparring_style(rng: np.random.Generator) -> Style:
    """A sound style, more often than not with a vice, which may be mild or total."""
    style = sound_style(rng)
    degree = min(1, rng.uniform(0.3, 1.5))
    match rng.integers(9):
        case 0:
            vice = _timid(style)
        case 1:
            vice = style._replace(bluff=1, caution=-1, raise_=rng.choice([style.raise_, _NEVER]), reading=0)
        case 2:
            vice = style._replace(bluff=rng.random(), raise_=rng.uniform(-0.2, 0.6), heavy=rng.random())
        case 3:
            vice = style._replace(ordago=-0.1, ordago_caution=rng.uniform(-1.5, 0), reading=0)
        case 4:
            vice = style._replace(whim=1)
        case 5:
            vice = style._replace(ordago=rng.uniform(0.6, 0.9), bet=rng.uniform(0.6, 1), heavy=rng.random())
        case _:
            vice = style
    return Style(*(1 - degree) * np.array(style) + degree * np.array(vice))


def _timid(style: Style) -> Style:
    return style._replace(bet=1.1, raise_=1.1, ordago=_NEVER, caution=1, ordago_caution=1, despair=0, bluff=0)
