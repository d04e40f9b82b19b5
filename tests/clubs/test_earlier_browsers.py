"""A browser that once had a name gets nothing by it: not a new link, nor the place of that name's owner."""

import pytest

from games.table.cast import name_of
from mus_site.personal_data.merge import merge
from rooms.clubs.services import clubs, members, personal_links, tables
from rooms.services import lobby, seats
from tests.clubs.test_one_person_at_tables import take_name  # noqa: F401
from tests.clubs.test_tables import table  # noqa: F401

# The fixtures are imported.
# ruff: noqa: F811


@pytest.mark.parametrize("how", ["removed", "left"])
def test_a_used_personal_link_does_not_lead_to_the_clubs_new_link(
    club, ledger, host, outsider, browser_of, how
):
    ledger.enter("Amama Jon Nerea Iker")
    secret = personal_links.make(club.pk, host.pk, ledger["Amama"].pk)
    personal_links.use(secret, outsider.pk)
    if how == "removed":
        members.remove(club.pk, host.pk, ledger["Amama"].pk)
    else:
        members.leave(club.pk, outsider.pk)
    clubs.replace_link(club.pk, host.pk, club.code)
    club.refresh_from_db()
    for open_it in (browser_of(outsider).get, browser_of(outsider).post):
        answer = open_it(f"/link/member/{secret}/")
        assert (answer.status_code, club.code in answer.text) == (410, False)


@pytest.fixture
def jon(table, take_name):
    """In his new phone, which has his seat."""
    return take_name("Jon")


@pytest.fixture(params=["joins", "takes a name", "is combined"])
def heir(request, jon, club, partner, outsider, take_name, django_capture_on_commit_callbacks):
    """The name under which Jon's old phone comes back, and its player."""
    if request.param == "takes a name":
        return "Amama", take_name("Amama", partner)
    with django_capture_on_commit_callbacks(execute=True):
        if request.param == "joins":
            members.join(club.pk, partner, "Leire")
            return "Leire", partner
        members.join(club.pk, outsider, "Leire")
        merge(partner, outsider)
    return "Leire", outsider


def test_a_phone_that_was_passed_on_does_not_pass_on_its_first_owners_seat(table, jon, heir, take_name):
    newest = take_name(heir[0])
    assert [table.now.seat_of(one.pk) for one in (jon, newest)] == [2, None]


def test_a_phone_that_was_passed_on_sits_as_its_new_owner(table, club, jon, heir):
    seats.stand_up(table.room.pk, jon.pk)
    tables.go_to(club, heir[1], table.room.code, watch=True)
    lobby.sit(table.room.pk, heir[1].pk, 3)
    known = table.now
    assert [known.attendees[one.pk].moved_to for one in (jon, heir[1])] == [None, None]
    assert name_of(known.person(jon.pk)).startswith("Jon")


@pytest.mark.parametrize("heir", ["joins", "takes a name"], indirect=True)
def test_its_first_owner_does_not_count_as_the_new_one_after_leaving_the_club(table, club, jon, heir):
    members.leave(club.pk, jon.pk)
    assert jon.pk not in table.now.sponsor.members
