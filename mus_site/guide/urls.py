from django.urls import URLPattern, path

from mus_site.guide import views

urlpatterns: list[URLPattern] = [path("rules/", views.rules, name="rules")]
