from django.urls import include, path, re_path

from rooms.tournaments.views import (
    create,
    fixtures,
    hall,
    links,
    organiser,
    pairs,
    public,
    rounds,
    settings,
)

_in_a_tournament = [
    path("", public.tournament, name="tournament"),
    path("matches/", public.matches, name="tournament-matches"),
    path("pairs/", pairs.index, name="tournament-pairs"),
    path("log/", public.log, name="tournament-log"),
    path("tv/", public.television, name="tournament-tv"),
    re_path(r"^(?P<name>results|standings)\.csv$", public.download, name="tournament-csv"),
    path("news/", public.news, name="tournament-news"),
    path("enter/", public.enter, name="enter-tournament"),
    path("organise/", organiser.organise, name="organise"),
    path("matches/<id:fixture_id>/", fixtures.fixture, name="tournament-fixture"),
    path("rounds/<id:number>/", rounds.one_round, name="tournament-round"),
    path("rounds/<id:number>/print/", rounds.printable, name="print-round"),
    path("pairs/<id:pair_id>/", pairs.pair, name="tournament-pair"),
    path("settings/", settings.index, name="tournament-settings"),
    path("settings/tables/", hall.tables, name="tournament-tables"),
    path("settings/terms/", settings.terms, {"final": False}, name="tournament-terms"),
    path("settings/final/", settings.terms, {"final": True}, name="final-terms"),
]

urlpatterns = [
    path("tournaments/", create.index, name="tournaments"),
    path("t/organiser/<slug:secret>/", links.organiser, name="organiser-link"),
    path("t/pair/<slug:secret>/", links.pair, name="pair-link"),
    re_path(r"^t/(?P<code>[A-Za-z0-9]{1,32})/", include(_in_a_tournament)),
]
