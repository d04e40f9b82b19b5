"""An organiser at their pages, and the players who open the links that they send."""

from bs4 import BeautifulSoup
from django.test import Client

from rooms.tournaments.formats.results import to_win
from rooms.tournaments.models import Tournament
from rooms.tournaments.services.results import token_of


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(response, selector="main"):
    return " ".join(" ".join(one.get_text(" ") for one in soup(response).select(selector)).split())


def problem(response):
    assert response.status_code >= 400, response.status_code
    return words(response, "[role=alert]")


def filled_in(form):
    """What a browser would send of its inputs."""
    fields = {}
    for field in form.select("input[name]:not([type=checkbox]), input[checked]"):
        fields.setdefault(field["name"], []).append(field.get("value", ""))
    return fields


def say_yes(browser, question):
    """Answers the page that asks before a change."""
    [form] = soup(question).select("[data-test=consent]")
    return browser.post(question.request["PATH_INFO"], filled_in(form))


class Desk:
    def __init__(self, browser, tournament_name="San Fermín", **fields):
        created = browser.post("/tournaments/", {"tournament_name": tournament_name, **fields})
        assert created.status_code == 302, problem(created)
        self.browser, self.url = browser, created.url.removesuffix("organise/")

    @property
    def tournament(self):
        return Tournament.objects.get(code=self.url.split("/")[2])

    @property
    def contest(self):
        return self.tournament.contest

    @property
    def open(self):
        return [one for one in self.contest.fixtures if one.is_open]

    @property
    def log(self):
        """Oldest first, as anyone reads it."""
        lines = soup(Client().get(self.url + "log/")).select("[data-test=journal] li")
        return [" ".join(line.get_text(" ").split()) for line in reversed(lines)]

    def fixture(self, fixture):
        return next((one for one in self.contest.fixtures if one.id == fixture.id), None)

    def entrants(self, pair):
        return list(self.tournament.entrants.playing().filter(pair=pair))

    def name(self, pair):
        return " and ".join(one.name for one in self.entrants(pair))

    def get(self, page="", by=None):
        return (by or self.browser).get(self.url + page)

    def post(self, page, do, by=None, **fields):
        return (by or self.browser).post(self.url + page, {"do": do, **fields})

    def do(self, page, do, by=None, **fields):
        response = self.post(page, do, by, **fields)
        assert response.status_code == 302, words(response)
        return response

    def agree(self, page, do, by=None, **fields):
        """For a change that must be asked about."""
        response = say_yes(by or self.browser, self.post(page, do, by, **fields))
        assert response.status_code == 302, words(response)

    def paste(self, count, first=1):
        lines = (f"A{number} y B{number}" for number in range(first, first + count))
        self.enter_list("\n".join(lines))

    def preview(self, text, **fields):
        return self.post("organise/", "paste", pairs=text, **fields)

    def confirm(self, preview):
        """Sends the preview as it stands. It is a response, or a `soup` that a test has changed."""
        [form] = (preview if isinstance(preview, BeautifulSoup) else soup(preview)).select(
            "[data-test=preview]"
        )
        return self.browser.post(self.url + "organise/", filled_in(form))

    def enter_list(self, text, **fields):
        response = self.confirm(self.preview(text, **fields))
        assert response.status_code == 302, words(response)

    def send(self, fixture, games_a, games_b, by=None, **fields):
        """From a page that showed the fixture as it is given."""
        fields = {"games_a": games_a, "games_b": games_b, "seen": token_of(fixture.result), **fields}
        return self.post(f"matches/{fixture.id}/", "save", by, **fields)

    def win(self, fixture, side=0):
        games = to_win(self.contest, fixture)
        response = self.send(fixture, *((games, 0) if side == 0 else (0, games)))
        assert response.status_code == 302, words(response)

    def finish(self):
        while self.open:
            self.win(self.open[0])

    def sit(self, pair, index=0, browser=None):
        """A browser that has opened the pair's link, and said which of the two it is."""
        browser, entrant = browser or Client(), self.entrants(pair)[index]
        response = browser.post(entrant.get_absolute_url(), {"entrant": entrant.pk})
        assert response.status_code == 302, problem(response)
        return browser
