"""Every check, under the name that the report gives it."""

from concurrent.futures import ThreadPoolExecutor

from mus_site.operating.doctor import machine, relay, stored, website
from mus_site.operating.doctor.finding import Finding, fault, waiting_for
from mus_site.serving import echo

_OTHER_RELAY = fault(
    "The running server has other MUS_TURN_ variables than this command.",
    "If you have changed them, restart it: systemctl restart mus.",
)


def examine() -> dict[str, Finding]:
    # Both may have to wait for an answer that never comes.
    with ThreadPoolExecutor() as pool:
        visiting, calling = pool.submit(website.visit), pool.submit(relay.check)
    visit, database = visiting.result(), stored.database()
    return {
        "address": visit.address,
        "certificate": visit.certificate,
        "websockets": visit.websockets,
        "proxy": visit.proxy,
        "voice": _OTHER_RELAY if visit.relay not in (None, echo.relay_digest()) else calling.result(),
        "database": database,
        "backup": stored.backup(),
        "jobs": stored.jobs() if database.ok else waiting_for("database"),
        "disk": machine.disk(),
        "memory": machine.memory(),
        "clock": machine.clock(stored.last_written() if database.ok else None),
    }
