"""Seats 0 to 3 in speaking order. Seats 0 and 2 are pair 0; seats 1 and 3 are pair 1."""

SEATS = (0, 1, 2, 3)

#: One number for each pair.
Score = tuple[int, int]


def pair_of(seat: int) -> int:
    return seat % 2


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def next_seat(seat: int) -> int:
    return (seat + 1) % 4


def rivals_of(seat: int) -> tuple[int, int]:
    """The seat's rivals, the next to speak first."""
    return (seat + 1) % 4, (seat + 3) % 4


def speaking_order(first: int) -> tuple[int, ...]:
    return SEATS[first:] + SEATS[:first]


def add_to(score: Score, pair: int, amount: int) -> Score:
    return (score[0] + amount, score[1]) if pair == 0 else (score[0], score[1] + amount)
