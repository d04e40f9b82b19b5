"""A change that reaches beyond what was asked for is described first, and made only as described."""

from datetime import date
from hashlib import blake2s

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.moving import Displaced
from rooms.tournaments.formats.records import Contest, Fixture
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import club
from rooms.tournaments.services.access import Actor

#: Follows a question's key in the answer that the club's twin is of the same match.
SAME_MATCH = "-same"


class ConsentRequest(Struct, frozen=True, kw_only=True):
    #: As they are now, played or not.
    dropped: tuple[Fixture, ...] = ()
    #: What takes their place.
    added: tuple[Fixture, ...] = ()
    #: As they would be: others whose result comes, goes or stops counting.
    altered: tuple[Fixture, ...] = ()
    #: Being played online, and would be called off.
    interrupted: tuple[Fixture, ...] = ()
    #: Those that would make way for a match that is moved.
    displaced: tuple[Displaced, ...] = ()
    #: Champions who would no longer be.
    dethroned: int | None = None
    withdrawing: int | None = None
    #: The games that win this match, if the score that was typed says otherwise.
    usual_score: int | None = None
    #: The numbers of the club's closed seasons that would change.
    closed_seasons: tuple[int, ...] = ()
    #: The day of a result of the club's that may be of the same match.
    twin_day: date | None = None

    @property
    def same_match_key(self) -> str:
        return self.key + SAME_MATCH

    @property
    def key(self) -> str:
        return blake2s(msgspec.json.encode(self), digest_size=8).hexdigest()


class ConsentNeededError(Exception):
    def __init__(self, question: ConsentRequest) -> None:
        super().__init__()
        self.question = question


def ask(question: ConsentRequest, agreed: str) -> None:
    """`agreed` is the key of the question that was answered. If things have moved on, it is asked again."""
    if question != ConsentRequest() and agreed not in (question.key, question.same_match_key):
        raise ConsentNeededError(question)


def reported(tournament: Tournament) -> set[int]:
    return set(tournament.arrangements.exclude(proposed_by=None).values_list("fixture", flat=True))


def being_played(tournament: Tournament) -> set[int]:
    return set(
        tournament.fixture_rooms.filter(current=True).exclude(match=None).values_list("fixture", flat=True)
    )


def needs_an_organiser(actor: Actor, after: Contest) -> bool:
    """Whether it would drop a match that has been played, or is being."""
    dropped = contests.changes(actor.contest, after).dropped
    begun = reported(actor.tournament) | being_played(actor.tournament) if dropped else set()
    return any(one.result or one.id in begun for one in dropped)


def require(
    actor: Actor,
    after: Contest,
    agreed: str,
    *,
    meant: Fixture | None = None,
    withdrawing: int | None = None,
    usual_score: int | None = None,
    twin_day: date | None = None,
    only_losses: bool = False,
) -> None:
    """With `only_losses` it leaves out what is new, which may name a pair that is not stored yet."""
    before = actor.contest
    changes = contests.changes(before, after)
    decided = [(old, new) for old, new in changes.altered if (old.result, old.void) != (new.result, new.void)]
    playing = being_played(actor.tournament)
    champions = contests.podium(before)[:1]
    dropped = tuple(one for one in changes.dropped if one.b is not None)
    recounted = [replace(one, result=None) for one in dropped if one.result]
    recounted += [new for old, new in decided if old.result != new.result]
    question = ConsentRequest(
        dropped=dropped,
        added=tuple(one for one in changes.added if dropped and one.b is not None and not only_losses),
        altered=tuple(new for old, new in decided if old != meant),
        interrupted=tuple(
            one for one in (*changes.dropped, *(old for old, _new in decided)) if one.id in playing
        ),
        dethroned=champions[0][0] if champions and champions != contests.podium(after)[:1] else None,
        withdrawing=withdrawing,
        usual_score=usual_score,
        closed_seasons=club.closed_seasons(actor, recounted),
        twin_day=twin_day,
    )
    ask(question, agreed)
