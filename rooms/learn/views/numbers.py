from rooms.common.refusals import RefusedError
from rooms.learn import refusals


def whole_number(text: str, below: int) -> int:
    """A number from an address or a form."""
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and int(text) < below):
        raise RefusedError(refusals.BAD_NUMBER, text=text[:20], highest=below - 1)
    return int(text)
