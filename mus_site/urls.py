from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path, re_path
from django.views.i18n import set_language

from games.jobs import runner
from games.jobs import views as jobs
from games.runtime.worker_views import run_in_worker
from mus_site.pages import search_engines, views, web_app
from rooms.clubs.views.ranking import results_csv
from rooms.learn import urls as learn
from rooms.learn import workers
from rooms.learn.guide import urls as guide
from rooms.scorekeeper import urls as scorekeeper
from rooms.tournaments import urls as tournaments

#: Each answers in the browser's language at its plain address, and in one language under that prefix.
public = [path("", views.home, name="home"), *guide.urlpatterns, *learn.public, *scorekeeper.urlpatterns]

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
    *(
        re_path(str(one.pattern), run_in_worker(workers.pages)(one.callback), name=str(one.name))
        for one in tournaments.crowded
    ),
    path("", include(tournaments)),
    # A club's whole history is as heavy as a player's export.
    re_path(r"^c/(?P<code>[A-Za-z0-9]{6})/results\.csv$", run_in_worker(runner.worker)(results_csv)),
    path("", include("rooms.clubs.urls")),
    path("", include("rooms.daily.urls")),
    path("", include("rooms.urls")),
    path("", include("stats.urls")),
    path("", include("rooms.learn.urls")),
    path("", include("mus_site.personal_data.urls")),
    path("", include("mus_site.operating.urls")),
]
