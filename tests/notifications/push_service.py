"""A push service on loopback, with the browsers that subscribe to it.

It checks what RFC 8030 and 8292 ask of a sender, and decrypts by RFC 8291 without the sender's library.
"""

import json
import os
import re
import ssl
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Event, Thread
from time import time

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

LARGEST_BODY = 4096
#: In place of a status: the message is taken, and no answer comes.
SILENCE = None


class Phone:
    """One subscription. `answers` are the next (status, headers) that its messages get, and then 201."""

    def __init__(self, endpoint):
        self.endpoint, self._key, self._auth = (
            endpoint,
            ec.generate_private_key(ec.SECP256R1()),
            os.urandom(16),
        )
        self.answers, self.posts, self.messages = [], 0, []

    @property
    def subscription(self):
        return {"endpoint": self.endpoint, "p256dh": _text(self._point), "auth": _text(self._auth)}

    @property
    def bodies(self):
        return [one["body"] for one in self.messages]

    @property
    def _point(self):
        return self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        secret = _derive(shared, self._auth, b"WebPush: info\0" + self._point + sender, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, self.certificate = f"https://127.0.0.1:{self.server_port}", folder / "push-service.pem"
        self.phones, self.connections, self.closing = {}, 0, Event()
        self.certificate.write_bytes(_certificate())
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(self.certificate)

    @property
    def environment(self):
        """For a sender, which then trusts this service alone, and uses no proxy."""
        return {
            "REQUESTS_CA_BUNDLE": str(self.certificate),
            "no_proxy": "*",
            "PUSH_SERVICE": f"{self.origin}/",
        }

    def phone(self):
        path = f"/push/{len(self.phones)}"
        return self.phones.setdefault(path, Phone(self.origin + path))

    def finish_request(self, request, client_address):
        self.connections += 1
        with self._tls.wrap_socket(request, server_side=True) as secured:
            super().finish_request(secured, client_address)

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        phone, body = self.server.phones[self.path], self.rfile.read(int(self.headers["Content-Length"]))
        phone.posts += 1
        status, headers = phone.answers.pop(0) if phone.answers else (201, {})
        key, claims = _verified(self.headers["Authorization"])
        if claims["aud"] != self.server.origin or not time() < claims["exp"] <= time() + 24 * 3600:
            status = 403
        elif not self.headers["TTL"].isdecimal() or self.headers["Content-Encoding"] != "aes128gcm":
            status = 400
        elif len(body) > LARGEST_BODY:
            status = 413
        if status in (201, SILENCE):
            seen = {"ttl": int(self.headers["TTL"]), "key": key, "sender": claims["sub"]}
            phone.messages.append(phone.decrypt(body) | seen)
        if status is SILENCE:
            self.server.closing.wait()
            return
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *arguments):
        pass


def _verified(authorization):
    signed, signature, key = re.fullmatch(r"vapid t=(.+)\.([\w-]+), ?k=([\w-]+)", authorization).groups()
    r, s = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
    _public_key(_bytes(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    return key, json.loads(_bytes(signed.split(".")[1]))


def _certificate():
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Push service")
    years = (datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2120))
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, *years)
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + draft.sign(key, hashes.SHA256()).public_bytes(pem)


def _derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")
