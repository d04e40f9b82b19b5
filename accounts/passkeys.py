"""Passkeys: making one, and recognising its owner.

`webauthn` is imported where it is used, since it is slow to load and most processes never need it.
"""

import secrets
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from ipaddress import ip_address

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone

from accounts.device_names import device_of
from accounts.models import Passkey, Player
from accounts.sessions import recall, remember

PER_PLAYER = 20
#: To answer a challenge, and then to choose between combining and switching.
PATIENCE = timedelta(minutes=10)
_CHALLENGE = "passkey_challenge"


def site_of(request: HttpRequest) -> str | None:
    """The name that passkeys are tied to here. None where browsers refuse them: on HTTP, or an IP address."""
    name = split_domain_port(request.get_host())[0]
    with suppress(ValueError):
        ip_address(name.strip("[]"))
        return None
    return name if request.is_secure() or name.rpartition(".")[2] == "localhost" else None


def usable(request: HttpRequest) -> QuerySet[Passkey]:
    """Those that sign somebody in at this address. Never an operator, whose password none may bypass."""
    return Passkey.objects.filter(site=site_of(request) or "", player__is_active=True, player__is_staff=False)


def creation_options(request: HttpRequest, player: Player) -> str:
    """As JSON. The passkey is discoverable, so that signing in needs no name."""
    import webauthn
    from webauthn.helpers import structs

    name = player.name or "Mus"
    made = usable(request).filter(player=player).values_list("credential_id", flat=True)
    options = webauthn.generate_registration_options(
        rp_id=site_of(request) or "",
        rp_name="Mus",
        user_id=sha256(player.username.encode()).digest(),
        user_name=name,
        challenge=_new_challenge(request),
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[
            structs.PublicKeyCredentialDescriptor(webauthn.base64url_to_bytes(one)) for one in made
        ],
        timeout=_milliseconds(PATIENCE),
    )
    return webauthn.options_to_json(options)


def request_options(request: HttpRequest) -> str:
    import webauthn

    options = webauthn.generate_authentication_options(
        rp_id=site_of(request) or "", challenge=_new_challenge(request), timeout=_milliseconds(PATIENCE)
    )
    return webauthn.options_to_json(options)


def register(request: HttpRequest, player: Player, answer: str) -> Passkey | None:
    """None unless `answer` is a new passkey for this site, and answers this browser's challenge."""
    import webauthn
    from webauthn.helpers import bytes_to_base64url

    challenge, site = _take_challenge(request), site_of(request)
    if not (challenge and site):
        return None
    try:
        made = webauthn.verify_registration_response(
            credential=answer,
            expected_challenge=challenge,
            expected_rp_id=site,
            expected_origin=_origin(request),
        )
    except Exception:  # Its parsers raise many kinds for malformed input.
        return None
    credential_id = bytes_to_base64url(made.credential_id)
    if len(credential_id) > Passkey.ID_LENGTH:
        return None
    with suppress(IntegrityError), transaction.atomic():
        return player.passkeys.create(
            credential_id=credential_id,
            public_key=made.credential_public_key,
            sign_count=made.sign_count,
            site=site,
            device=device_of(request),
        )
    return None


def verify(request: HttpRequest, answer: str) -> Passkey | None:
    """The passkey that signed this browser's challenge, if `answer` shows that one of ours did."""
    import webauthn
    from webauthn.helpers import bytes_to_base64url, parse_authentication_credential_json

    challenge = _take_challenge(request)
    try:
        credential = parse_authentication_credential_json(answer)
    except Exception:  # As in `register`.
        return None
    passkey = usable(request).filter(credential_id=bytes_to_base64url(credential.raw_id)).first()
    if not (challenge and passkey):
        return None
    try:
        signed = webauthn.verify_authentication_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=passkey.site,
            expected_origin=_origin(request),
            credential_public_key=bytes(passkey.public_key),
            credential_current_sign_count=passkey.sign_count,
        )
    except Exception:
        return None
    Passkey.objects.filter(pk=passkey.pk).update(sign_count=signed.new_sign_count, used_at=timezone.now())
    return passkey


def _new_challenge(request: HttpRequest) -> bytes:
    challenge = secrets.token_bytes(32)
    remember(request, _CHALLENGE, challenge.hex(), PATIENCE)
    return challenge


def _take_challenge(request: HttpRequest) -> bytes:
    """Each is good for one answer, right or wrong. Empty if there is none."""
    challenge = recall(request, _CHALLENGE)
    request.session.pop(_CHALLENGE, None)
    return bytes.fromhex(challenge or "")


def _origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def _milliseconds(time: timedelta) -> int:
    return time // timedelta(milliseconds=1)
