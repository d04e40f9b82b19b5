"""The manual's links lead somewhere, and it and the source name only each other's files that exist."""

import re

from tests.released import CHECKOUT

PAGES = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md")]
FOLDERS = ["accounts", "games", "stats", "rooms", "mus_site", "templates", "static", "tests", "deploy", ".ci"]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_and_anchor_exists():
    links = [(link, page) for page in PAGES for link in re.findall(r"]\((?!https?:)(.+?)\)", prose(page))]
    assert links
    assert [(link, page.name) for link, page in links if not leads_somewhere(link, page)] == []


def test_every_source_path_in_the_manual_exists():
    pattern = rf"(?<![\w/.])(?:{'|'.join(map(re.escape, [*FOLDERS, 'docs']))})/[\w./*@-]*[\w/]"
    paths = {path for page in PAGES for path in re.findall(pattern, page.read_text())}
    assert paths
    assert [path for path in paths if not any(CHECKOUT.glob(path))] == []


def test_every_page_named_in_the_source_exists():
    files = [*CHECKOUT.iterdir(), *(file for folder in FOLDERS for file in (CHECKOUT / folder).rglob("*"))]
    sources = [
        file for file in files if file.is_file() and not {"__pycache__", "node_modules"} & set(file.parts)
    ]
    named = {
        (link, str(file.relative_to(CHECKOUT)))
        for file in sources
        for link in re.findall(r"(?<![\w/])docs/[\w/-]+\.md(?:#[\w-]+)?", file.read_text(errors="replace"))
    }
    assert named
    assert [(link, file) for link, file in named if not leads_somewhere(link, CHECKOUT / "README.md")] == []
