"""An operator on a plain `mus serve`: the checks, the figures, and a back-up that can be restored."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_clubs import found

pytestmark = pytest.mark.sweep


def test_an_operator_reads_the_checks_and_downloads_a_back_up_that_restores(visit, server, tmp_path):
    found(visit, server)
    server.run("createsuperuser", "--noinput", "--username=op", DJANGO_SUPERUSER_PASSWORD="a long secret")
    operator = visit(f"{server.url}/admin/")
    page = operator.page
    page.fill("[name=username]", "op")
    page.fill("[name=password]", "a long secret")
    page.keyboard.press("Enter")
    expect(operator.hook("figures")).to_contain_text("New clubs10")
    for check in ("address", "certificate", "websockets", "proxy", "database", "jobs"):
        expect(page.locator(f"[data-check={check}]")).to_have_attribute("data-ok", "true")
    expect(page.locator("[data-check=voice][data-ok=false]")).to_contain_text("There is no relay")

    with page.expect_download() as download:
        operator.hook("download-backup").click()
    assert list(server.data_dir.glob("download-*")) == []
    elsewhere = {"MUS_DATA_DIR": str(tmp_path)}
    assert server.run("restore", download.value.path(), **elsewhere).returncode == 0
    count = "from rooms.clubs.models import Club; print(Club.objects.count())"
    assert server.run("shell", "-v0", "-c", count, **elsewhere).stdout == "1\n"
