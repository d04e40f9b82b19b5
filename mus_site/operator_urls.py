from django.urls import path

from mus_site import admin

urlpatterns = [path("admin/", admin.site.urls)]
