"""What is posted where, and what becomes of each answer."""

import socket
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from threading import Event

import pytest
from django.utils.http import http_date

from games.jobs import runner
from games.jobs.models import Job
from rooms.clubs.models import Club
from rooms.clubs.services import tables
from rooms.maintenance.signals import tidying
from rooms.notifications import limits
from rooms.notifications.models import Delivery, Device, Notice
from rooms.notifications.services import addresses, keys, sending, web_push
from tests.jobs import finish_all
from tests.notifications.push_service import SILENCE
from tests.waiting import wait_until


@pytest.fixture
def phone(club, host, partner, subscribe):
    """With a message on its way."""
    phone = subscribe(partner)
    tables.open_table(club.pk, host)
    return phone


@pytest.mark.parametrize(
    "address",
    [
        "https://fcm.googleapis.com/fcm/send/dX3:APA91b-H_x",
        "https://fcm.googleapis.com/wp/dX3:APA91b",
        "https://jmt17.google.com/fcm/send/dX3:APA91b",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB-x_1=",
        "https://web.push.apple.com/QGx-1_a",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%2f%3d",
    ],
)
def test_the_addresses_that_browsers_hand_out_are_known(address):
    assert addresses.is_push_service(address)


def test_any_other_address_is_refused_before_a_connection_is_tried(monkeypatch):
    tried = []

    def refuse(*arguments, **options):
        tried.append(arguments)
        raise AssertionError("A connection was tried.")

    for owner, name in ((socket, "getaddrinfo"), (socket.socket, "connect"), (web_push.requests, "post")):
        monkeypatch.setattr(owner, name, refuse)
    others = [
        "",
        "http://web.push.apple.com/a",
        "https://web.push.apple.com:8443/a",
        "https://web.push.apple.com.example.invalid/a",
        "https://web.push.apple.com@example.invalid/a",
        "https://example.invalid\\.push.apple.com/a",
        "https://example.invalid/.push.apple.com/a",
        "https://example.invalid#.push.apple.com/a",
        "https://example.invalid/?https://web.push.apple.com/a",
        "https://web.push.apple.com/a\r\nHost: example.invalid",
        "https://web.push.apple.com/a\n",
        "https://web.push.apple.com/" + "a" * limits.ADDRESS_LENGTH,
        "https://localhost/a",
    ]
    assert [one for one in others if addresses.is_push_service(one)] == []
    answers = {web_push.post(Device(address=one), b"{}", timedelta()).outcome for one in others}
    assert (answers, tried) == ({web_push.Outcome.GONE}, [])


def test_a_message_is_signed_with_the_key_that_the_page_gave(phone, clock):
    clock.run()
    [message] = phone.messages
    assert f'data-key="{message["key"]}"' in phone.browser.get("/notifications/").text
    assert message["sender"] == "https://testserver"


def test_the_key_follows_from_the_secret_key_alone_and_never_changes(settings):
    settings.SECRET_KEY = "one"
    assert (
        keys.public_key()
        == "BFCFBnISHO2h3Eu025_v_O9HZb_SM_ct8FPiBT66cjdUoeMGi9MKiFy5ky6m0moURQrBgQREXiFG5YB-l3ZojEU"
    )
    settings.SECRET_KEY = "another"
    assert not keys.public_key().startswith("BFCFBnIS")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_forgotten(phone, clock, status):
    phone.answers = [(status, {})]
    clock.run()
    clock.run(minutes=5)
    assert (phone.posts, Device.objects.count()) == (1, 0)


@pytest.mark.parametrize("status", [400, 403, 413, 500])
def test_a_message_that_is_refused_is_not_repeated_and_the_device_stays(phone, clock, status, caplog):
    phone.answers = [(status, {})]
    clock.run()
    clock.run(minutes=5)
    assert (phone.posts, Device.objects.count()) == (1, 1)
    assert f"answered {status}" in caplog.text
    assert phone.endpoint not in caplog.text


def test_the_longest_names_fit_in_a_message(phone, club, host, clock):
    letter = "\U0001d4d0\U0001e944\U0001e94a\U000101fd\U000102e0"
    Club.objects.update(name=letter * 8)
    club.members.filter(player=host).update(name=(letter * 5)[:24])
    clock.run()
    assert phone.messages[0]["title"] == letter * 8


@pytest.mark.parametrize("as_date", [False, True])
def test_too_many_requests_waits_as_long_as_it_is_told(phone, clock, as_date):
    phone.answers = [(429, {"Retry-After": http_date(web_push.time() + 300) if as_date else "300"})]
    clock.run()
    clock.run(minutes=4)
    assert phone.posts == 1
    clock.run(minutes=2)
    clock.run(minutes=1)
    assert (phone.posts, [one["ttl"] for one in phone.messages]) == (2, [9 * 60])


def test_a_wait_that_outlasts_the_news_ends_it(phone, clock):
    phone.answers = [(429, {"Retry-After": "9" * 400})]
    clock.run()
    clock.run(days=1)
    assert (phone.posts, Delivery.objects.count()) == (1, 0)


def test_a_service_that_stays_busy_is_tried_less_and_less_and_then_no_more(phone, clock):
    phone.answers, posts = [(503, {"Retry-After": "soon"})] * 9, []
    for _ in range(14):
        clock.run(minutes=1)
        posts.append(phone.posts)
    assert posts == [1, 2, 3, 3, 4, 4, 4, 4] + [5] * 6


def test_a_service_that_could_not_be_reached_is_tried_again(phone, clock, monkeypatch):
    def unreachable(*arguments):
        raise ConnectionRefusedError

    with monkeypatch.context() as outage:
        outage.setattr(socket.socket, "connect", unreachable)
        clock.run()
    assert phone.posts == 0
    clock.run(minutes=1)
    assert len(phone.messages) == 1


def test_no_redirect_is_followed(phone, service, clock):
    elsewhere = service.phone()
    phone.answers = [(307, {"Location": elsewhere.endpoint})]
    clock.run()
    assert (phone.posts, elsewhere.posts, service.connections) == (1, 0, 1)


def test_a_silent_service_gives_the_worker_back_and_is_not_sent_the_message_again(
    phone, rival, subscribe, clock, monkeypatch
):
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 3)
    monkeypatch.setattr(sending, "_WAIT_SECONDS", 0)
    phone.answers, other = [(SILENCE, {})], subscribe(rival)
    finish_all()
    assert isinstance(next(runner.steps_of(Job.objects.get())), runner.Pause)
    wait_until(lambda: phone.posts and other.messages)
    clock.run(minutes=5)
    assert (phone.posts, len(other.messages)) == (1, 1)


def test_a_slow_answer_is_heard_in_a_later_turn(phone, clock, monkeypatch):
    answered, post = Event(), web_push.post
    monkeypatch.setattr(web_push, "post", lambda *letter: answered.wait(60) and post(*letter))
    monkeypatch.setattr(limits, "ANSWER_SECONDS", 60)
    monkeypatch.setattr(sending, "_WAIT_SECONDS", 0)
    phone.answers = [(410, {})]
    finish_all()
    assert isinstance(next(runner.steps_of(Job.objects.get())), runner.Pause)
    answered.set()
    finish_all()
    assert (phone.posts, Device.objects.count()) == (1, 0)


def test_two_servers_that_run_the_same_jobs_send_once(phone, clock, monkeypatch):
    telling = Job.objects.get()
    for _ in range(2):
        list(runner.steps_of(Job(work=telling.work, subject=telling.subject, state=dict(telling.state))))
    post = sending._post
    monkeypatch.setattr(sending, "_post", lambda letters: (post(letters), post(letters)))
    clock.run()
    assert phone.posts == 1


def test_notices_go_after_a_week_and_devices_once_their_cookie_has_run_out(phone, clock):
    clock.run()
    kept = []
    for days in (6, 2, 393):
        tidying.send(None)
        clock.run(days=days)
        kept.append((Notice.objects.count(), Device.objects.count()))
    assert kept == [(1, 1), (0, 1), (0, 0)]


@pytest.mark.sweep
def test_a_server_does_not_load_the_sending_library():
    code = "import django, sys; django.setup(); import mus_site.urls; print('pywebpush' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2]) == b"False\n"
