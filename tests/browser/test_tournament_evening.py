"""Eleven pairs from paste to podium at four tables, beside a television that is checked at every step."""

import random
from collections import Counter
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournaments import send, type_result

pytestmark = pytest.mark.sweep

TABLES = 4
PAIRS = [
    *("Ane y Jon", "Nerea y Iker", "Marie y Paul", "Leire y Unai", "Maite y Peio", "Begoña y Luis"),
    *("Eva y Tomás", "Amaia y Mikel", "Sara y Koldo", "Irati y Ander", "Nora y Xabi"),
]
NAMES = {pair.replace(" y ", " and ") for pair in PAIRS}

_READ = """() => {
  const all = (within, selector, read) => [...within.querySelectorAll(selector)].map(read);
  const text = (one) => one.textContent.trim();
  const matches = (hook) => all(document, `[data-test=${hook}] [data-fixture]`, (one) => ({
    pairs: all(one, "[data-pair]", text),
    games: all(one, ".sides b", (games) => Number(text(games))),
    table: Number(text(one).match(/Table (\\d+)/)?.[1] ?? 0),
    seen: one.getBoundingClientRect().bottom <= innerHeight,
  }));
  const row = (one) => [one.cells[1].firstChild.textContent, text(one.cells[2])];
  return {
    playing: matches("in-play"),
    next: matches("up-next"),
    latest: matches("latest-results"),
    groups: all(document, ".standings", (table) => Object.fromEntries(all(table, "tbody tr", row))),
  };
}"""


class Account:
    """What the test itself knows of the evening: the groups, who was sent where, and what it typed."""

    def __init__(self, groups):
        self.groups, self.results, self.seated = groups, [], {}
        self.in_groups = {frozenset(two) for group in groups for two in combinations(group, 2)}
        self.won, self.lost, self.out = Counter(), Counter(), set()

    def note(self, table, games):
        pairs = self.seated.pop(table)
        winners, losers = pairs if games[0] > games[1] else pairs[::-1]
        self.results.append((pairs, list(games)))
        if frozenset(pairs) in self.in_groups:
            self.in_groups.remove(frozenset(pairs))
            self.won[winners] += 1
            self.lost[losers] += 1
        else:
            self.out.add(losers)
        return winners

    def check(self, screen):
        tables = {one["table"]: one["pairs"] for one in screen["playing"]}
        busy = [pair for one in screen["playing"] for pair in one["pairs"]]
        assert len(busy) == len(set(busy)) == 2 * len(tables)
        assert set(tables) <= set(range(1, TABLES + 1))
        assert self.seated.items() <= tables.items(), "a match left its table without a result"
        self.seated = tables
        if len(tables) < TABLES:
            assert not [two for two in self.in_groups if two.isdisjoint(busy)], "a table is idle"
        coming = [one["pairs"] for one in screen["next"]]
        assert not any(one["table"] for one in screen["next"])
        assert not any(pairs in tables.values() for pairs in coming)
        waiting = set().union(*self.in_groups).difference(busy)
        assert len(coming) == 3 or not waiting.difference(*coming), "a waiting pair is not shown"
        for pairs in (*tables.values(), *coming):
            assert frozenset(pairs) in self.in_groups or all(map(self._is_through, pairs)), pairs
        assert [(one["pairs"], one["games"]) for one in screen["latest"]] == self.results[::-1][:3]
        assert screen["groups"] or not self.in_groups
        for group in screen["groups"]:
            assert group == {pair: f"{self.won[pair]}–{self.lost[pair]}" for pair in group}
        assert all(one["seen"] for one in (*screen["playing"], *screen["next"], *screen["latest"]))

    def _is_through(self, pair):
        """Its group is over, at most one of it won more, and it has not lost since."""
        [group] = (one for one in self.groups if pair in one)
        ahead = sum(self.won[other] > self.won[pair] for other in group)
        return ahead < 2 and pair not in self.out and not any(two <= group for two in self.in_groups)


def match_of(person, hook, pairs):
    return person.hook(hook).locator("[data-fixture]").filter(has_text=pairs[0]).filter(has_text=pairs[1])


def dispute(visit, organiser, television, link, table, pairs):
    """Each pair says that it won, and the organiser believes the first."""
    ids = match_of(organiser, "in-play", pairs).locator("[data-pair]")
    phones = []
    for pair_id in [one.get_attribute("data-pair") for one in ids.all()]:
        organiser.page.goto(f"{link}pairs/{pair_id}/")
        phones.append(visit(organiser.hook("pair-link").input_value()))
        phones[-1].hook("take-name").first.click()
        expect(phones[-1].hook("next")).to_contain_text(f"Table {table}")
    organiser.page.goto(link + "organise/")
    for phone, games, told in zip(phones, ((3, 1), (2, 3)), ("3–1, to be", "3–1 or 2–3"), strict=True):
        phone.hook("add-result").click()
        type_result(phone, *games)
        expect(match_of(television, "in-play", pairs)).to_contain_text(told)
    expect(phones[0].hook("dispute")).to_contain_text("The other pair sent a different result")
    reports = organiser.hook("dispute").locator("[data-test=report]")
    expect(reports).to_contain_text([f"Sent by {pair}" for pair in pairs])
    expect(reports.locator("b")).to_have_text(["3–1", "2–3"])
    expect(organiser.hook("accept-result").first).to_be_in_viewport()
    for person in (organiser, phones[0], television):
        assert (person.clipped(), person.barriers()) == ([], [])
    send(organiser.hook("accept-result").first)
    for phone in phones:
        expect(phone.hook("dispute")).to_have_count(0)
        phone.page.close()
    return 3, 1


def test_eleven_pairs_go_from_paste_to_podium_at_four_tables(visit, server):
    organiser = visit(server.url + "/tournaments/")
    organiser.page.fill("[name=tournament_name]", "San Fermín")
    organiser.choose(format="groups", games_per_vaca="3")
    organiser.hook("create-tournament").click()
    organiser.page.fill("[name=pairs]", "\n".join(f"{n}. {pair}" for n, pair in enumerate(PAIRS, 1)))
    link = organiser.page.url.removesuffix("organise/")
    television = visit(link + "tv/", viewport={"width": 1920, "height": 1080})
    organiser.hook("add-pairs").click()
    organiser.hook("confirm").click()
    expect(television.page.locator("[data-entry]")).to_have_count(len(PAIRS))
    organiser.page.fill("[name=table_count]", str(TABLES))
    with organiser.page.expect_navigation():
        organiser.hook("save-tables").click()
    organiser.hook("draw").click()
    expect(television.hook("in-play").locator("[data-fixture]")).to_have_count(TABLES)

    account = Account([set(group) for group in television.page.evaluate(_READ)["groups"]])
    assert set().union(*account.groups) == NAMES
    account.check(television.page.evaluate(_READ))
    chance, champions = random.Random(11), None
    while account.seated:
        table = chance.choice(sorted(account.seated))
        pairs = account.seated[table]
        if len(account.results) == 5:
            games = dispute(visit, organiser, television, link, table, pairs)
        else:
            games = chance.sample((3, chance.randrange(3)), 2)
            expect(match_of(organiser, "in-play", pairs)).to_contain_text(f"Table {table}")
            match_of(organiser, "in-play", pairs).locator("[data-test=add-result]").click()
            type_result(organiser, *games)
        champions = account.note(table, games)
        expect(television.hook("latest-results").locator(".sides").first.locator("span")).to_have_text(pairs)
        account.check(television.page.evaluate(_READ))

    # Groups of 4, 4 and 3 play 15 matches, and five more find a champion among the six that go through.
    assert (len(account.results), len(account.out)) == (20, 5)
    for person in (organiser, television):
        expect(person.hook("podium").locator(".step-1")).to_contain_text(champions)
