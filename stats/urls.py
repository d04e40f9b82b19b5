from django.urls import path

from stats import views

urlpatterns = [
    path("stats/", views.overview, name="stats"),
    path("achievements/", views.achievements, name="achievements"),
]
