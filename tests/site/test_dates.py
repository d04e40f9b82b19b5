from datetime import UTC, datetime

import pytest
from django.http import HttpResponse
from django.template import Context, Template
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

from accounts import dates
from rooms.tournaments.wording import time_in

AT = datetime(2027, 3, 4, 21, 30, tzinfo=UTC)
NEUTRAL = "4 March 2027 | 4 Mar 2027 | 21:30 | 4 March, 22:30"


def written(request=None):
    line = Template('{{ at|date }} | {{ at|date:"SHORT_DATE_FORMAT" }} | {{ at|time }} | {{ fixture }}')
    text = line.render(Context({"at": AT, "fixture": time_in("Europe/Madrid", AT)}))
    return HttpResponse(text.replace("\N{NO-BREAK SPACE}", " "))


def read_by(rf, languages):
    return dates.follow_region(written)(rf.get("/", headers={"accept-language": languages})).text


@pytest.mark.parametrize(
    ("languages", "expected"),
    [
        ("en-GB,en-US;q=0.9", "4 March 2027 | 04/03/2027 | 21:30 | 4 March, 22:30"),
        ("en-US,en;q=0.9", "March 4, 2027 | 03/04/2027 | 9:30 PM | March 4, 10:30 PM"),
        ("en,en-AU;q=0.9", "4 March 2027 | 04/03/2027 | 9:30 p.m. | 4 March, 10:30 p.m."),
        ("en-Latn-CA", "March 4, 2027 | 2027-03-04 | 9:30 p.m. | March 4, 10:30 p.m."),
        ("es-ES,es;q=0.8,en-US;q=0.5", NEUTRAL),
        ("en,en-US;q=0", NEUTRAL),
        ("en", NEUTRAL),
        (";;-", NEUTRAL),
    ],
)
def test_english_dates_follow_the_region_for_that_request_alone(rf, languages, expected):
    assert read_by(rf, languages) == expected
    assert written().text == NEUTRAL


def test_other_languages_keep_their_own_dates(rf):
    with translation.override("es"):
        assert read_by(rf, "en-US") == "4 de marzo de 2027 | 04/03/2027 | 21:30 | 4 de marzo, 22:30"


@pytest.mark.django_db
@pytest.mark.parametrize(("address", "locale"), [("/en/rules/", "en-AU"), ("/eu/rules/", "eu")])
def test_a_page_tells_its_scripts_how_to_write_dates(client, address, locale):
    page = client.get(address, headers={"accept-language": "en-NZ"})
    assert f'data-dates="{locale}"' in page.text
    assert "Accept-Language" in page["Vary"]


def test_the_admins_script_can_still_list_the_formats(rf):
    assert "DATE_INPUT_FORMATS" in JavaScriptCatalog.as_view()(rf.get("/")).text
