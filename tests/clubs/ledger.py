"""A club as its members know it, by names, and ratings worked out apart from the product and its library."""

from datetime import date
from math import exp, sqrt

from django.urls import reverse

from rooms.clubs import ranking
from rooms.clubs.models import SLOTS
from rooms.clubs.services import clubs, results, standings
from rooms.clubs.services.results import Entry

DAY = date(2024, 5, 10)
FOUR = "Ane Jon Nerea Iker"


def ratings_after(wins):
    """Weng and Lin's update for two teams. A win is the winners' names and then the losers'."""
    beta, tau, mu, variance = 25 / 6, 25 / 300, {}, {}
    for win in wins:
        four = win.split()
        for name in four:
            mu.setdefault(name, 25)
            variance[name] = variance.get(name, (25 / 3) ** 2) + tau**2
        c = sqrt(sum(variance[name] for name in four) + 2 * beta**2)
        upset = 1 / (1 + exp((mu[four[0]] + mu[four[1]] - mu[four[2]] - mu[four[3]]) / c))
        for pair, sign in ((four[:2], 1), (four[2:], -1)):
            gamma = sqrt(sum(variance[name] for name in pair)) / c
            for name in pair:
                mu[name] += sign * upset * variance[name] / c
                variance[name] *= 1 - gamma * variance[name] / c**2 * upset * (1 - upset)
    return {name: round(1000 + 20 * (value - 25)) for name, value in mu.items()}


class Ledger:
    def __init__(self, club, admin):
        self.club, self.admin = club, admin

    def __getitem__(self, name):
        return self.club.members.get(name=name)

    def entry(self, names=FOUR, games=(2, 1), day=DAY):
        return Entry(tuple(self[name].pk for name in names.split()), games, day)

    def enter(self, *details, by=None, **named):
        return results.enter(self.club.pk, (by or self.admin).pk, self.entry(*details, **named), sure=True)

    def form(self, names=FOUR, **changes):
        people = {slot: self[name].pk for slot, name in zip(SLOTS, names.split(), strict=True)}
        return people | {"games_a": 2, "games_b": 1, "played_on": DAY} | changes

    def url(self, name, *arguments):
        return reverse(name, args=[self.club.code, *arguments])

    def rows(self, number=None):
        season = self.club.seasons.get(number=number) if number else clubs.current_season(self.club)
        standings.catch_up(season)
        return ranking.by_person(season)

    def ratings(self, number=None):
        return {row.name: row.rating for row in self.rows(number) if row.played}
