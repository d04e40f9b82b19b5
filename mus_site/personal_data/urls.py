from django.urls import path, re_path

from accounts.access import Occasion
from mus_site.personal_data import devices, pairing_views, passkey_views, sign_in, views

urlpatterns = [
    path("profile/link/", devices.create_link, name="create-link"),
    path("profile/link/replace/", devices.replace_link, name="replace-link"),
    path("link/", devices.use_pasted_link, name="pasted-link"),
    path("link/<str:secret>/", devices.use_link, name="private-link"),
    path("sign-in/", sign_in.played_before, name="played-before"),
    path("sign-in/passkey/", passkey_views.use, name="use-passkey"),
    path("sign-in/passkey/options/", passkey_views.options, {"creating": False}, "passkey-request-options"),
    path("sign-in/code/", pairing_views.enter_code, name="enter-pairing-code"),
    path("sign-in/waiting/", pairing_views.await_answer, name="await-pairing"),
    path("pair/<str:code>/", pairing_views.open_link, name="pairing-link"),
    path("profile/pairing/", pairing_views.show_code, name="pairing"),
    path("profile/pairing/answer/", pairing_views.answer, name="answer-pairing"),
    path("profile/passkeys/", passkey_views.create, name="create-passkey"),
    path("profile/passkeys/options/", passkey_views.options, {"creating": True}, "passkey-creation-options"),
    path("profile/passkeys/remove/", passkey_views.remove, name="remove-passkey"),
    re_path(
        rf"^profile/not-now/(?P<occasion>{'|'.join(Occasion)})/$",
        passkey_views.decline,
        name="decline-access",
    ),
    path("profile/combining/", views.combining, name="combining"),
    path("profile/export/", views.export, name="export"),
    path("profile/delete/", views.delete, name="delete-player"),
]
