"""Every case, and whatever has none. `tests/site/test_benchmark.py` holds the two lists to the site."""

from mus_site.benchmark.cases import clubs, evenings, learning, players, rooms, tournaments

CASES = [case for part in (players, rooms, learning, clubs, evenings, tournaments) for case in part.CASES]

#: Patterns for addresses, forms' actions and messages, and why each is not measured.
LEFT_OUT = {
    "/en/*": "The same views as without the language's prefix.",
    "/admin/*": "Only an operator sees them.",
    "/profile/passkeys/": "It needs an authenticator's signature, and checks one.",
    "/notifications/renew/": "It needs a push service's subscription, and writes one row.",
    "/matches/*/hint/wake/": "It starts a worker, and does no more.",
    "socket pong": "It is noted on the event loop, with no answer.",
    "socket ping": "One follows every message that is measured, and is counted with it.",
    "socket claim_walkover": "It waits for a grace period, and then does what league/walkover does.",
}
