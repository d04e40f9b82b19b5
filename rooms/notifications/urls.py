from django.urls import path

from rooms.notifications import views

urlpatterns = [
    path("notifications/", views.notifications, name="notifications"),
    path("notifications/renew/", views.renew, name="renew-notifications"),
    path("notifications/looking/", views.looking, name="looking"),
]
