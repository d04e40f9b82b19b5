from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.privacy import private_page


@private_page
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "stats/overview.html")


@private_page
def achievements(request: HttpRequest) -> HttpResponse:
    return render(request, "stats/achievements.html")
