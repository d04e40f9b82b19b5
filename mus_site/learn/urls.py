from django.urls import URLPattern, path

from mus_site.learn import reviews

#: Pages for anyone, which get an address in each language and a place in the sitemap.
public: list[URLPattern] = []
urlpatterns = [path("matches/<int:match_id>/", reviews.review, name="review")]
