from django.urls import path

from stats import views

urlpatterns = [
    path("stats/", views.overview, name="stats"),
    path("stats/partners/", views.companions, {"partners": True}, name="partners"),
    path("stats/rivals/", views.companions, {"partners": False}, name="rivals"),
    path("achievements/", views.achievements, name="achievements"),
]
