"""Every CSV that the site writes, as LibreOffice reads it with each choice of separators."""

import csv
import subprocess
from xml.etree import ElementTree

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from rooms.clubs.services import clubs, members
from rooms.common.spreadsheets import sheet
from tests.clubs.ledger import Ledger
from tests.programs import require
from tests.tournaments.conftest import desk_for as desk_for
from tests.tournaments.conftest import organiser as organiser

TYPED = ("Ana,=1+1,", "Bea;=2+2;", '=3+3,"=4', "Iñaki,x;y")
SHOWN = ("Ana,'=1+1,", "Bea;'=2+2;", "'=3+3,\"'=4", "Iñaki,x;y")
OWN_SEPARATOR = {"en": ",", "es": ";", "eu": ";", "fr": ";"}
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


@pytest.mark.parametrize(("language", "separator"), OWN_SEPARATOR.items())
def test_the_separator_is_the_languages(language, separator):
    with translation.override(language):
        written = sheet(["a", "b", "c"], [[1, None, "Iñaki"]])
    assert written == "\ufeffa,b,c\r\n1,,Iñaki\r\n".replace(",", separator).encode()


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text("a1,;\"'=+-@ \t\n", max_size=6), min_size=1, max_size=4), st.sampled_from(["en", "es"])
)
def test_no_cell_starts_a_formula_wherever_the_line_is_split(names, language):
    with translation.override(language):
        lines = sheet(["a"], [[1, *names], names]).decode("utf-8-sig").splitlines(keepends=True)
    for separator in ",;\t":
        cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]


@pytest.fixture
def downloads(host, browser_of, desk_for, tmp_path):
    """A folder with the four files in English and in Spanish, and one that nothing protects."""
    club = clubs.found(host, "Los del fondo")
    for name in TYPED:
        members.add_name(club.pk, host.pk, name)
    ledger = Ledger(club, host)
    ledger.enter(" ".join(TYPED), (1, 3))
    desk = desk_for(pairs=1, drawn=False)
    for name, partner in (TYPED[:2], TYPED[2:]):
        desk.do("enter/", "enter", Client(), name=name, partner=partner)
    desk.do("organise/", "draw")
    desk.finish()
    addresses = {
        "club-results": ledger.url("club-results-csv"),
        "club-ranking": ledger.url("club-ranking-csv"),
        "results": desk.tournament.get_absolute_url() + "results.csv",
        "standings": desk.tournament.get_absolute_url() + "standings.csv",
    }
    for language in ("en", "es"):
        for name, address in addresses.items():
            response = browser_of(host).get(address, headers={"accept-language": language})
            assert (response.status_code, response["Content-Language"]) == (200, language)
            (tmp_path / f"{language}.{name}.csv").write_bytes(response.content)
    (tmp_path / "unprotected.csv").write_text("1;Ana,=1+1,;=2+2\n")
    return tmp_path


def opened(folder, separators):
    """By file name, the rows of cells that LibreOffice makes. It is told to trim and to evaluate."""
    codes = "/".join(str(ord(one)) for one in separators)
    subprocess.run(
        [
            *(require("soffice"), f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"),
            f"--infilter=Text - txt - csv (StarCalc):{codes},34,76,1,,0,false,false,false,false,true,0,true",
            *("--convert-to", "fods", "--outdir", folder / codes, *folder.glob("*.csv")),
        ],
        check=True,
        capture_output=True,
        timeout=300,
    )
    return {
        path.stem: [list(row) for row in ElementTree.parse(path).iter(f"{TABLE}table-row")]
        for path in (folder / codes).glob("*.fods")
    }


def values(row):
    return [
        "".join(cell.itertext()).strip()
        for cell in row
        for _ in range(int(cell.get(f"{TABLE}number-columns-repeated", 1)))
    ]


@pytest.mark.sweep
@pytest.mark.parametrize("separators", [",", ";", ",;\t"])
def test_libreoffice_finds_no_formula_and_reads_the_names_whole(downloads, separators):
    files = opened(downloads, separators)
    assert len(files) == 9
    with_formulas = [
        name for name, rows in files.items() if any(c.get(f"{TABLE}formula") for row in rows for c in row)
    ]
    assert with_formulas == ["unprotected"]

    for language, joiner in (("en", "and"), ("es", "y")):
        if OWN_SEPARATOR[language] not in separators:
            continue
        result = files[f"{language}.club-results"][1]
        assert values(result)[:9] == ["2024-05-10", "1", *SHOWN, "1", "3", "B"]
        assert [cell.get(f"{OFFICE}value-type") for cell in result[:3]] == ["date", "float", "string"]
        assert {values(row)[1] for row in files[f"{language}.club-ranking"]} >= set(SHOWN)
        pair = f"{SHOWN[0]} {joiner} {SHOWN[1]}"
        assert pair in [name for row in files[f"{language}.results"] for name in values(row)[2:4]]
        assert pair in [values(row)[2] for row in files[f"{language}.standings"]]
