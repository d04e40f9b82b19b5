import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(link: str) -> SafeString:
    """An inline SVG, which takes its size from the page."""
    return mark_safe(segno.make(link, error="m").svg_inline(omitsize=True, border=2, dark="#24190f"))
