"""What the page of a finished attempt shows."""

from django.urls import reverse
from msgspec import Struct

from games.reviews import current_reviews
from games.study.review import key_moments
from games.table.remarks import Remark
from rooms.common.invitations import whatsapp_link
from rooms.daily import scores
from rooms.daily.models import Attempt
from rooms.daily.screens import wording
from rooms.daily.terms import SEAT


class AttemptSummary(Struct, frozen=True):
    attempt: Attempt
    #: Where the message sends its readers.
    link: str

    @property
    def awaited(self) -> str:
        """Names what the jobs have yet to bring, if anything."""
        score = self.attempt.played_out and self.attempt.score is None
        return "-".join(["score"] * score + ["par"] * (self.attempt.day.par is None))

    @property
    def luck(self) -> str:
        return "" if self.attempt.day.par is None else wording.par_in_words(self.attempt.day.par)

    @property
    def is_outdated(self) -> bool:
        return self.attempt.score is not None and self.attempt.edition < scores.EDITION

    @property
    def moment(self) -> Remark | None:
        """The decision that mattered most."""
        match_id = self.attempt.match_id
        reviews = {} if self.attempt.score is None else current_reviews(match_id, SEAT)
        for number, decision in key_moments(reviews.items()):
            return Remark(number, reverse("replay", args=[match_id, number]), decision)
        return None

    @property
    def text(self) -> str:
        return wording.message_for(self.attempt)

    @property
    def message(self) -> str:
        return f"{self.text}\n{self.link}"

    @property
    def whatsapp(self) -> str:
        return whatsapp_link(self.message)
