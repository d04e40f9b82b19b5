from django.urls import path

from mus_site.operating import admin

urlpatterns = [path("admin/", admin.site.urls)]
