from django.urls import include, path, re_path

from rooms.clubs import urls as _registers_the_id_converter  # noqa: F401
from rooms.tournaments.views import (
    create,
    fixtures,
    links,
    organiser,
    pairs,
    public,
    rounds,
    scorekeeper,
    settings,
)

_A_TOURNAMENT = r"^t/(?P<code>[A-Za-z0-9]{1,32})/"

#: Pages that take no form, and that hundreds of phones may fetch again after each result.
crowded = [
    re_path(rf"{_A_TOURNAMENT}$", public.tournament, name="tournament"),
    re_path(rf"{_A_TOURNAMENT}matches/$", public.matches, name="tournament-matches"),
    re_path(rf"{_A_TOURNAMENT}pairs/$", pairs.index, name="tournament-pairs"),
    re_path(rf"{_A_TOURNAMENT}log/$", public.log, name="tournament-log"),
    re_path(rf"{_A_TOURNAMENT}tv/$", public.television, name="tournament-tv"),
    re_path(rf"{_A_TOURNAMENT}(?P<name>results|standings)\.csv$", public.download, name="tournament-csv"),
]
_in_a_tournament = [
    path("news/", public.news, name="tournament-news"),
    path("enter/", public.enter, name="enter-tournament"),
    path("organise/", organiser.organise, name="organise"),
    path("matches/<id:fixture_id>/", fixtures.fixture, name="tournament-fixture"),
    path("rounds/<id:number>/", rounds.one_round, name="tournament-round"),
    path("rounds/<id:number>/print/", rounds.printable, name="print-round"),
    path("pairs/<id:pair_id>/", pairs.pair, name="tournament-pair"),
    path("settings/", settings.index, name="tournament-settings"),
    path("settings/terms/", settings.terms, {"final": False}, name="tournament-terms"),
    path("settings/final/", settings.terms, {"final": True}, name="final-terms"),
]

urlpatterns = [
    path("tournaments/", create.index, name="tournaments"),
    path("t/organiser/<slug:secret>/", links.organiser, name="organiser-link"),
    path("t/pair/<slug:secret>/", links.pair, name="pair-link"),
    re_path(_A_TOURNAMENT, include(_in_a_tournament)),
    # Ahead of the clubs' own, which they fall back on.
    path("join/", links.find),
    path("clubs/send/", scorekeeper.send),
]
