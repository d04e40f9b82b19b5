from django.urls import path

from rooms.pages import views, voice_test

urlpatterns = [
    path("play/", views.play_computer, name="play-computer"),
    path("rooms/", views.create, name="create-room"),
    path("r/<str:code>/", views.room, name="room"),
    path("r/<str:code>/join/", views.join, name="join-room"),
    path("r/<str:code>/leave/", views.leave, name="leave-room"),
    path("r/<str:code>/rematch/", views.rematch, name="rematch"),
    path("voice/", voice_test.page, name="voice-test"),
    path("voice/relay/", voice_test.relay, name="voice-test-relay"),
]
