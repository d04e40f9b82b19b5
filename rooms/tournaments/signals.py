from django.dispatch import Signal

#: Sent with `tournament` and `ready`, a list of (`Fixture`, `Seat`), inside the transaction in which those
#: fixtures were given a table, or another one. Where all play is online, the seat's table is `ONLINE`.
fixtures_ready = Signal()
