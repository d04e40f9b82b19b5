from django.urls import URLPattern, path

from rooms.learn.guide import views

urlpatterns: list[URLPattern] = [path("rules/", views.rules, name="rules")]
