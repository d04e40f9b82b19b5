import pytest

from accounts.models import Player
from mus_site.personal_data.merge import merge
from rooms.learn.guide.views import guide_in


@pytest.mark.parametrize("chooser", [0, 1])
def test_large_outlasts_a_merge_from_either_side_and_is_exported(host, rival, browser_of, chooser):
    browser_of((host, rival)[chooser]).post("/preferences/", {"size": "large"})
    merge(Player.objects.get(pk=rival.pk), Player.objects.get(pk=host.pk))
    assert 'data-size="large"' in browser_of(host).get("/").text
    assert browser_of(host).get("/profile/export/").json()["profile"]["size"] == "large"


def test_a_page_names_the_cards_by_its_visitors_deck_but_the_shared_guide_does_not(host, rival, browser_of):
    browser_of(host).post("/preferences/", {"deck": "french"})
    assert "King of diamonds" in browser_of(host).get("/odds/", follow=True).text
    assert "King of diamonds" not in browser_of(rival).get("/odds/", follow=True).text
    guide_in.cache_clear()
    assert "of diamonds" not in browser_of(host).get("/rules/", follow=True).text
