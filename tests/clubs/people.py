"""The real people of a club, who know which browsers are theirs. The product never sees this record."""

from tests.factories import PlayerFactory


class Person:
    def __init__(self, name):
        self.name = name
        #: The one in use.
        self.browser = PlayerFactory(name="")
        #: Earlier ones that they can still open, by player id.
        self.spare = {}
        self.lost = set()

    def __repr__(self):
        return self.name

    @property
    def browser_ids(self):
        return {self.browser.pk, *self.spare, *self.lost}

    def change_browser(self, *, lose, to=None):
        """To a new one, unless they are given another."""
        old, self.browser = self.browser, to or PlayerFactory(name="")
        self.spare.pop(self.browser.pk, None)
        if lose:
            self.lost.add(old.pk)
        else:
            self.spare[old.pk] = old

    def answers_to(self, name):
        """Someone who joins twice adds a word to their name."""
        return name.partition(" ")[0] == self.name
