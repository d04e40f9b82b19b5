from django.http import Http404, HttpRequest, HttpResponse


def review(request: HttpRequest, match_id: int) -> HttpResponse:
    raise Http404
