from django.urls import URLPattern, path, re_path

from rooms.scorekeeper import views

public: list[URLPattern] = [path("score/", views.score, name="score")]
urlpatterns = [re_path(r"^clubs/sent/(?P<key>[0-9a-f]{32})/$", views.sent, name="sent-to-club")]
