"""Static files are served by the application itself: hashed, compressed and cached for good."""

import hashlib
from collections.abc import AsyncIterator
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.http import HttpRequest, StreamingHttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["htmax-*", "*-4.js", "*-4.min.js", "ext", "select2", "gis", "jquery.js", "xregexp.js"]


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> StreamingHttpResponse:
        """WhiteNoise streams with a plain iterator, about which Django warns for each file under ASGI."""
        response: StreamingHttpResponse = WhiteNoiseMiddleware.serve(static_file, request)
        body = response.getvalue()

        async def whole() -> AsyncIterator[bytes]:
            yield body

        response.streaming_content = whole()
        return response


def collect_if_changed() -> None:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, ignore_patterns=_UNUSED, verbosity=0)
        stamp.write_text(digest.hexdigest())
