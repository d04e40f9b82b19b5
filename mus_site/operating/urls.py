from django.urls import path

from mus_site.operating.admin import clubs, rooms, tournaments  # noqa: F401
from mus_site.operating.admin.site import site

urlpatterns = [path("admin/", site.urls)]
