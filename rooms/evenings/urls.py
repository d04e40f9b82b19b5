from django.urls import URLPattern, URLResolver, include, path, re_path

from rooms.evenings.views import calendar, nights, plans, tables

_on_a_date = [
    path("", nights.night, name="night"),
    path("news/", nights.news),
    path("answer/", nights.answer),
    path("move/", plans.move),
    path("skip/", plans.skip),
    path("seat/", tables.seat),
    path("result/", tables.enter_result),
]
_in_a_club: list[URLPattern | URLResolver] = [
    path("new/", plans.plan, name="plan-evening"),
    path("news/", nights.news),
    path("<id:evening_id>/", nights.evening, name="evening"),
    path("<id:evening_id>/change/", plans.change, name="change-evening"),
    path("<id:evening_id>/cancel/", plans.cancel, name="cancel-evening"),
    path("<id:evening_id>/<id:number>/", include(_on_a_date)),
]

urlpatterns = [
    path("calendar/", calendar.subscribe, name="calendar"),
    re_path(r"^calendar/(?P<secret>[0-9a-f]{1,64})\.ics$", calendar.feed, name="calendar-feed"),
    re_path(r"^c/(?P<code>[A-Za-z0-9]{6})/evenings/", include(_in_a_club)),
]
