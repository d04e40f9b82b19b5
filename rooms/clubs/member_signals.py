"""What the apps above hear of a club's members. Each is sent with the club locked."""

from django.dispatch import Signal

#: Sent with a `member` who has joined, been added or come back, or whose player has changed.
arrived = Signal()
#: Sent with `kept` and `gone`, two names of one person, before `gone` is deleted.
absorbed = Signal()
#: Sent with a `member` whose player is being deleted.
erased = Signal()
