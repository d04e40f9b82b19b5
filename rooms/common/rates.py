"""Counts uses against a rate. Each app keeps its figures in its `limits.py`."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from ipaddress import IPv6Address, IPv6Network
from time import monotonic

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItem, storage, strategies
from limits.errors import StorageError

from rooms.common.refusals import TOO_FAST, RefusedError

logger = logging.getLogger(__name__)

#: Chat is counted on a thread that calls share, so Redis gets little time to answer.
REDIS_SECONDS = 0.1
_prober = ThreadPoolExecutor(1, thread_name_prefix="redis-probe")
_probes: dict[strategies.RateLimiter, Future[bool]] = {}


def charge(limit: RateLimitItem, who: object) -> None:
    """Counts one use by a player's id or a request's address, and refuses if that is one too many."""
    if not spend(limit, who):
        raise RefusedError(TOO_FAST)


def spend(limit: RateLimitItem, who: object) -> bool:
    """As `charge`, but False in place of a refusal. With Redis, all processes share the count."""
    return _ask(lambda limiter: limiter.hit(limit, _key(who)))


def exhausted(limit: RateLimitItem, who: object) -> bool:
    return not _ask(lambda limiter: limiter.test(limit, _key(who)))


def forget_uses() -> None:
    """For a benchmark, which repeats one request more often than a person may."""
    _limiter().storage.reset()


def address_of(request: HttpRequest) -> str:
    """The visitor's address. On IPv6 it is the whole /64, since one home or phone has that to choose from."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    if ":" not in address:
        return address
    return str(IPv6Address(address).ipv4_mapped or IPv6Network((address.partition("%")[0], 64), strict=False))


def _key(who: object) -> str:
    return address_of(who) if isinstance(who, HttpRequest) else str(who)


def _ask(question: Callable[[strategies.RateLimiter], bool]) -> bool:
    limiter = _limiter()
    if _is_answering(limiter):
        try:
            return question(limiter)
        except StorageError:
            logger.warning("Redis is not answering, so this process counts rates by itself")
            _probes[limiter] = _prober.submit(limiter.storage.check)
    return question(_own_limiter())


def _is_answering(limiter: strategies.RateLimiter) -> bool:
    """After a failure, only a thread that nobody waits for asks Redis, until it answers."""
    if (probe := _probes.get(limiter)) and probe.done():
        if probe.result():
            _probes.pop(limiter, None)
        else:
            _probes[limiter] = _prober.submit(limiter.storage.check)
    return limiter not in _probes


@cache
def _limiter() -> strategies.RateLimiter:
    if not settings.REDIS_URL:
        return _own_limiter()
    shared = storage.RedisStorage(
        settings.REDIS_URL,
        key_prefix=f"{settings.REDIS_PREFIX}rates",
        wrap_exceptions=True,
        socket_timeout=REDIS_SECONDS,
        socket_connect_timeout=REDIS_SECONDS,
    )
    return strategies.FixedWindowRateLimiter(shared)


@cache
def _own_limiter() -> strategies.RateLimiter:
    return strategies.FixedWindowRateLimiter(storage.MemoryStorage())


class Bucket:
    """A token bucket for one socket. It runs on the event loop for every message, so it does no I/O."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._tokens, self._filled_at = float(burst), monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
