"""How `games` reaches the apps above it.

Each is sent once, with `table` and `at`, inside the transaction that brought it about.
"""

from django.dispatch import Signal

hand_ended = Signal()
#: After the last hand's `hand_ended`; or, with no `table.winner`, when the match is abandoned.
match_ended = Signal()
#: Also carries the `departure`.
player_departed = Signal()
