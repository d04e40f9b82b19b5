"""A device that holds one passkey, and signs as the WebAuthn specification says."""

import json
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256

import cbor2
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

PRESENT, HAS_KEY = 0x01, 0x40


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


class Authenticator:
    def __init__(self):
        self.id, self.key = secrets.token_bytes(16), ec.generate_private_key(ec.SECP256R1())

    def create(self, options, site="localhost", origin="http://localhost"):
        point = self.key.public_key().public_numbers()
        key = cbor2.dumps({1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)})
        data = _head(site, PRESENT | HAS_KEY, 0) + bytes(16) + len(self.id).to_bytes(2) + self.id + key
        return self._answer(
            clientDataJSON=_client_data("create", options, origin),
            attestationObject=cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data}),
        )

    def get(self, options, site="localhost", origin="http://localhost", count=0, flags=PRESENT):
        """A passkey that is synchronised between devices always counts 0."""
        client, data = _client_data("get", options, origin), _head(site, flags, count)
        signature = self.key.sign(data + sha256(client).digest(), ec.ECDSA(SHA256()))
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _answer(self, **parts):
        response = {name: encoded(part) for name, part in parts.items()}
        name = encoded(self.id)
        return json.dumps({"id": name, "rawId": name, "type": "public-key", "response": response})


def _head(site, flags, count):
    return sha256(site.encode()).digest() + bytes([flags]) + count.to_bytes(4)


def _client_data(kind, options, origin):
    return json.dumps(
        {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": origin}
    ).encode()
