from django.urls import URLPattern

#: Pages for anyone, which get an address in each language and a place in the sitemap.
public: list[URLPattern] = []
urlpatterns: list[URLPattern] = []
