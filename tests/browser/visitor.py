"""A person at a real browser, who knows only the page's public hooks."""

from time import monotonic

from axe_playwright_python.sync_playwright import Axe

from tests.browser import sight
from tests.waiting import wait_until

PATIENCE_MS = 30_000
PHASES = {"mus", "descarte", "grande", "chica", "pares", "juego", "punto", "count", "over"}
#: Nobody has anything, and then everybody has pares and juego, with the longest names.
DEALS_FOR_EVERY_PHASE = (
    "4o 5o 6o 7o, 4c 5c 6c 7c, 4e 5e 6e 7e, 4b 5b 6b 7b"
    "|11o 11c 10o 10c, 12o 12c 6o 6c, 11e 11b 7o 7c, 10e 10b 7e 7b"
)
#: A patient player, who sees every phase.
STEADY = ("continue", "mus", "descarte", "paso", "quiero")
#: One who neither bets nor accepts.
TIMID = ("continue", "no_hay_mus", "descarte", "paso", "no_quiero")
#: One who ends a match quickly.
RASH = ("continue", "no_hay_mus", "descarte", "envido 5", "quiero")
#: One who stakes the game at every chance.
ALL_IN = ("continue", "no_hay_mus", "descarte", "ordago", "quiero")

_LOOK = """() => {
  const table = document.getElementById("table");
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  return table && {
    phase: table.dataset.phase,
    prompt: table.dataset.prompt,
    calls: all("[data-call]:not(.guarded)", (button) => button.dataset.call),
    cards: all("[data-card]", (card) => card.dataset.card),
    told: all(".ledger li, .piedras, .marks", (part) => part.textContent.trim()),
  };
}"""

_ACT = """([call, prompt]) => {
  const button = document.querySelector(`[data-prompt="${prompt}"] [data-call="${call}"]:not(.guarded)`);
  if (button && call === "descarte") document.querySelector("button[data-card]").click();
  button?.click();
  return Boolean(button);
}"""

_MISFITS = """() => {
  const box = (one) => one.getBoundingClientRect();
  const visible = (selector) => [...document.querySelectorAll(selector)].filter((one) => box(one).width > 0);
  const outside = visible("#table :is(button, .card, .mark, .bubble, .name)").filter((one) => {
    const { left, top, right, bottom } = box(one);
    return left < -0.5 || top < -0.5 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
  });
  const small = visible("#table button").filter((one) => Math.min(box(one).width, box(one).height) < 43.5);
  const scrolling = [document.documentElement, ...visible(".ledger ol, .calls")].filter(
    (one) => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1,
  );
  return [...outside, ...small, ...scrolling].map((one) => one.outerHTML.slice(0, 120));
}"""

_CLIPPED = """() => {
  const labels = "h1, h2, h3, .button, .tool, .options span, .bubble, .caption p, .ledger li, .senas li,"
    + "[data-phrase], [data-sena], .ledger strong, .pair-name bdi, .hand-name, .who small, th, td";
  const cut = [...document.querySelectorAll(labels)].filter((one) => {
    if (!one.clientWidth || one.closest(".unseen")) return false;
    const hides = getComputedStyle(one).overflow !== "visible";
    return one.scrollWidth > one.clientWidth + 1 || (hides && one.scrollHeight > one.clientHeight + 2);
  });
  const wide = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  return [...wide, ...cut.map((one) => one.textContent.trim().slice(0, 80))];
}"""


class Visitor:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())

    def hook(self, name):
        return self.page.locator(f'[data-test="{name}"]')

    def choose(self, **choices):
        for name, value in choices.items():
            choose(self.page, name, value)

    def look(self):
        return self.page.evaluate(_LOOK)

    def misfits(self):
        """What on the table is off the screen, too small to tap, or scrolls."""
        return self.page.evaluate(_MISFITS)

    def clipped(self):
        """Labels, anywhere on the page, that are cut off or stick out of their box or the screen."""
        return self.page.evaluate(_CLIPPED)

    def clipped_when_smallest(self):
        """The same on a 320 by 568 screen, in Standard and in Large."""
        screens = sight.each_screen(self.page, [(320, 568)])
        return [(size, label) for *_, size in screens for label in self.clipped()]

    def barriers(self):
        """What axe-core finds serious or critical."""
        found = Axe().run(self.page).response["violations"]
        return [
            (violation["id"], node["html"][:160], node["failureSummary"])
            for violation in found
            for node in violation["nodes"]
            if violation["impact"] in ("serious", "critical")
        ]

    def speak(self, language):
        self.page.context.add_cookies([{"name": "django_language", "value": language, "url": self.origin}])

    @property
    def origin(self):
        return "/".join(self.page.url.split("/")[:3])

    def turn(self):
        """Waits until there is a call to make or the match is over, and returns what is on the table."""
        live = "#table[data-senas]"  # Only the socket's first update sets this.
        self.page.wait_for_selector(f"{live} [data-call]:not(.guarded), {live}[data-phase=over]")
        return self.look()

    def call(self, call):
        if call == "descarte":
            self.page.locator("button[data-card]").last.click()
        self.page.locator(f'[data-call="{call}"]').click()

    def act(self, style, seen):
        """Makes a call that an earlier `look` saw, unless the question has changed. Says whether it did.

        The click is made within the page, because a partner may answer first and take the buttons away.
        """
        wanted = [call for call in style if seen and call in seen["calls"]]
        return bool(wanted) and self.page.evaluate(_ACT, [wanted[0], seen["prompt"]])

    def forgive_lost_connections(self):
        """Chromium logs an error for each attempt to reach a server that is down."""
        signs = ("WebSocket", "net::ERR_", "when fetching the script")
        self.errors[:] = [error for error in self.errors if not any(sign in error for sign in signs)]


def play_until(visitors, condition, style=RASH):
    """All play until the condition holds. It fails if the table stands still for too long."""
    for visitor in visitors:
        visitor.page.wait_for_selector("#table", state="attached")
    moved = monotonic()
    while True:
        # Before the condition, so that nobody answers a question which came after it was checked.
        tables = [visitor.look() for visitor in visitors]
        if condition():
            return
        if any(visitor.act(style, table) for visitor, table in zip(visitors, tables, strict=True)):
            moved = monotonic()
        assert monotonic() - moved < PATIENCE_MS / 1000, tables


def play_to_the_end(visitors, style=RASH):
    play_until(
        visitors, lambda: all((visitor.look() or {}).get("phase") == "over" for visitor in visitors), style
    )


def each_phase(player):
    """Plays on against the computer, with rematches, and stops once in every phase to yield the table."""
    unseen = set(PHASES)
    for _ in range(2000):
        table = player.turn()
        if table["phase"] in unseen:
            unseen.remove(table["phase"])
            yield table
        if not unseen:
            return
        if table["phase"] == "over":
            player.hook("rematch").click()
            player.page.wait_for_selector("[data-phase=over]", state="detached")
        else:
            player.act(STEADY if "descarte" in unseen else ("no_hay_mus", *STEADY), table)
    raise AssertionError(f"never reached {unseen}")


def gather(visit, server, names, **choices):
    """The first opens a room, and the others join by its link."""
    host = visit(server.url)
    host.choose(**choices)
    host.hook("create-room").click()
    host.page.wait_for_url("**/r/**")
    host.page.fill("#my-name", names[0])
    host.page.keyboard.press("Enter")
    guests = [visit(host.page.url) for _ in names[1:]]
    for guest, name in zip(guests, names[1:], strict=True):
        guest.page.fill("[name=name]", name)
        guest.hook("join").click()
        guest.page.wait_for_load_state()
        host.page.locator("#seating").get_by_text(name).wait_for()
    return [host, *guests]


def choose(page, name, value):
    """Unfolds the options first, if that is where it is."""
    option = page.locator(f'[name="{name}"][value="{value}"]')
    for fold in option.locator("xpath=ancestor::details").all():
        if fold.get_attribute("open") is None:
            fold.locator("summary").first.click()
    option.check()


def delay_first(page, address):
    """Keeps the first request to the address waiting, and returns the list that will hold it."""
    waiting = []
    page.route(address, lambda route: route.continue_() if waiting else waiting.append(route))
    return waiting


def let_through(page, waiting):
    # Playwright calls a route's handler only while it is being asked something.
    wait_until(lambda: page.evaluate("true") and waiting, PATIENCE_MS / 1000)
    waiting[0].continue_()
