from django.http import HttpRequest

#: The first mark found counts, since browsers also name those that they descend from.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "Chromebook",
    "Linux": "Linux",
}


def device_of(request: HttpRequest) -> str:
    """Such as "iPhone · Safari", or empty. It is the browser's own claim, good only as a reminder."""
    agent = request.headers.get("User-Agent", "")
    found = (next((names[mark] for mark in names if mark in agent), "") for names in (_SYSTEMS, _BROWSERS))
    return " · ".join(filter(None, found))
