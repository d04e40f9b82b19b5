"""Static files are served by the application itself: hashed, compressed and cached for good."""

import hashlib
from collections.abc import AsyncIterator, Iterable, Iterator
from pathlib import Path
from typing import Any

import tinycss2
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from django.core.management import call_command
from django.http import HttpRequest, StreamingHttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

from mus_site.serving import container_fallback
from mus_site.serving.static_app import UNUSED


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, tuple[Storage, str]], **options: Any) -> Iterator[Any]:
        """Our styles lose their comments and gain their fallbacks, and are then hashed from that copy."""
        ours = [] if options.get("dry_run") else [name for name in paths if Path(name).parts[0] == "css"]
        for name in ours:
            source, path = paths[name]
            rules = tinycss2.parse_stylesheet(Path(source.path(path)).read_text("utf-8"), skip_comments=True)
            css = container_fallback.with_fallbacks(tinycss2.serialize(rules))
            self.delete(name)
            self.save(name, ContentFile(css.encode()))
        yield from super().post_process(paths | {name: (self, name) for name in ours}, **options)

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Brotli is slow, so it is kept for what players fetch: hashed names, outside the admin."""
        fetched = {name for name in self.hashed_files.values() if not name.startswith("admin/")}
        yield from super().compress_files(fetched.intersection(paths))


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> StreamingHttpResponse:
        """WhiteNoise streams with a plain iterator, about which Django warns for each file under ASGI."""
        response: StreamingHttpResponse = WhiteNoiseMiddleware.serve(static_file, request)
        body = response.getvalue()
        if "immutable" in response.get("Cache-Control", ""):
            # No browser asks whether such a file has changed, and a first visit pays for these on each of 70.
            del response["ETag"], response["Last-Modified"]

        async def whole() -> AsyncIterator[bytes]:
            yield body

        response.streaming_content = whole()
        return response


def collect_if_changed() -> None:
    digest = hashlib.sha256(Path(container_fallback.__file__).read_bytes())
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".sources"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(digest.hexdigest())
