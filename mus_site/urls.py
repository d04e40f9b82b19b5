from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path
from django.views.i18n import set_language

from games.jobs import views as jobs
from mus_site.pages import search_engines, views, web_app
from rooms.clubs.views import join, personal_links
from rooms.clubs.views.results import resolve_offer as to_club
from rooms.learn import urls as learn
from rooms.learn.guide import urls as guide
from rooms.pages import find_room
from rooms.scorekeeper import urls as scorekeeper
from rooms.scorekeeper.views import send
from rooms.tournaments.views import links
from rooms.tournaments.views.scorekeeper import resolve_offer as to_fixture

#: Each answers in the browser's language at its plain address, and in one language under that prefix.
public = [path("", views.home, name="home"), *guide.urlpatterns, *learn.public, *scorekeeper.public]

#: Who reads the home page's code field.
_PASTED = (personal_links.resolve_link, links.resolve_link, join.resolve_code)

handler400 = "mus_site.pages.failures.bad_request"
handler500 = "mus_site.pages.failures.server_error"

urlpatterns = [
    *public,
    *i18n_patterns(path("", include((public, "localized")))),
    path("setup/", views.save_setup, name="save-setup"),
    path("language/", set_language, name="set_language"),
    path(
        "sitemap.xml", sitemap, {"sitemaps": {"public": search_engines.PublicPages(public)}}, name="sitemap"
    ),
    path("robots.txt", search_engines.robots),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker),
    path("offline/", web_app.offline, name="offline"),
    path("release", web_app.current_release, name="release"),
    path("jobs/<slug:token>/", jobs.progress, name="job-progress"),
    path("healthz", views.healthz, name="healthz"),
    path("", include("accounts.urls")),
    # Several apps answer at these two addresses, and are asked in this order.
    path("join/", find_room.find, {"resolvers": _PASTED}, name="find-room"),
    path("clubs/send/", send, {"resolvers": (to_fixture, to_club)}, name="send-to-club"),
    path("", include(scorekeeper)),
    path("", include("rooms.tournaments.urls")),
    path("", include("rooms.evenings.urls")),
    path("", include("rooms.notifications.urls")),
    path("", include("rooms.clubs.urls")),
    path("", include("rooms.daily.urls")),
    path("", include("rooms.urls")),
    path("", include("stats.urls")),
    path("", include("rooms.learn.urls")),
    path("", include("mus_site.personal_data.urls")),
    path("", include("mus_site.operating.urls")),
]
