from django.conf.urls.i18n import i18n_patterns
from django.urls import include, path

from mus_site import views
from mus_site.guide import urls as guide
from mus_site.learn import urls as learn

#: Each answers in the browser's language at its plain address, and in one language under that prefix.
public = [path("", views.home, name="home"), *guide.urlpatterns, *learn.public]

urlpatterns = [
    *public,
    *i18n_patterns(path("", include((public, "localized")))),
    path("healthz", views.healthz, name="healthz"),
    path("", include("accounts.urls")),
    path("", include("rooms.urls")),
    path("", include("stats.urls")),
    path("", include("mus_site.learn.urls")),
    path("", include("mus_site.personal_data.urls")),
    path("", include("mus_site.operator_urls")),
]
