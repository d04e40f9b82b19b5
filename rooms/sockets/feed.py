"""Remembers what one page has been sent, and works out the least that brings it up to date."""

from collections.abc import Mapping
from datetime import datetime
from math import inf
from typing import Any

from django.utils import timezone

from games.state.table import Notice, Watch
from games.table import frames, narration
from games.table.cast import name_of
from games.table.decks import with_deck
from games.table.eyes import GAZE_AHEAD
from games.table.region import Region, render
from games.table.sight import Sight
from rooms import limits
from rooms.screens import Screen, eyes_for, notices, room_for_pages, screen_for
from rooms.services.chat import PHRASES
from rooms.state.room_view import RoomView, Said
from rooms.state.snapshot import Snapshot

Payload = dict[str, Any]

#: An update brings the eyes along once they are this many seconds old, which spares a heartbeat.
EYES_IN_PASSING = 4.0
#: A heartbeat brings them when they have less than this to run: the time until the next, and a second more.
EYES_RESERVE = 6.0


class Feed:
    """An update has only the keys that have news; static/js/room.js reads them."""

    def __init__(self, player_id: int, language: str = "") -> None:
        self._player_id, self._language = player_id, language
        self._sent: dict[str, Region] = {}
        #: As of the last update.
        self.screen: Screen | None = None
        self._connected = False
        self._deck = ""
        self._hand_number = self._events = self._gestures = self._notices = 0
        self._heard = 0
        self._absent: set[int] = set()
        self._missed: set[int] = set()
        self._state: Payload = {}
        self._watches: tuple[Watch | None, ...] | None = None
        self._eyes_at = inf
        self._chat_seen: tuple[Said, ...] = ()
        self._muted: frozenset[int] | None = None

    def resend_buttons(self) -> None:
        """After a refusal, which leaves the page's buttons switched off."""
        self._sent.pop("actions", None)

    def update(self, snapshot: Snapshot, now: datetime | None = None) -> Payload:
        if (deck := snapshot.attendees[self._player_id].deck) != self._deck:
            # The cards have other names now, so everything is sent again.
            self._deck, self._sent = deck, {}
        with with_deck(deck):
            return self._update(snapshot, now or timezone.now())

    def _update(self, snapshot: Snapshot, now: datetime) -> Payload:
        earlier, screen = self.screen, screen_for(snapshot, self._player_id, self.screen, now)
        self.screen, room = screen, room_for_pages(snapshot)
        payload: Payload = {}
        if self._sent.get("stage") != screen.stage:
            self._sent, self._state, self._watches, self._hand_number = {}, {}, None, 0
            payload["mode"], self._eyes_at = screen.mode, inf
        as_before = not payload and earlier is not None and earlier.live is screen.live
        if not as_before and (parts := self._changed({"stage": screen.stage, **screen.live})):
            payload["parts"] = parts
        if screen.sight and room.table:
            payload |= self._table(screen, screen.sight, room, room.table.notices)
            time = now.timestamp()
            if screen.watches != self._watches or (payload and time - self._eyes_at > EYES_IN_PASSING):
                self._watches = screen.watches
                payload |= self.eyes(snapshot, time)
        if screen.mode != "door":
            payload |= self._chat(room)
        self._connected = True
        return payload

    def eyes(self, snapshot: Snapshot, now: float | None = None) -> Payload:
        seen = eyes_for(snapshot, self._player_id, now or timezone.now().timestamp())
        if seen is None or not self._hand_number:
            self._eyes_at = inf
            return {}
        self._eyes_at = seen.now
        watch = {"watch": list(seen.watch)} if seen.watch else {}
        return {"eyes": {"now": seen.now, "glances": seen.glances, **watch}}

    def eyes_run_out(self, now: float) -> bool:
        """Eyes from a time that is yet to come mean that the clock has been set back."""
        return self._eyes_at != inf and not 0 <= now - self._eyes_at <= GAZE_AHEAD - EYES_RESERVE

    def _table(self, screen: Screen, sight: Sight, room: RoomView, happened: tuple[Notice, ...]) -> Payload:
        payload: Payload = {}
        if new_hand := sight.hand_number != self._hand_number:
            # A page that was here sees the deal; one that has just come is spared the story so far.
            just_dealt = screen.dealing or (self._connected and len(sight.view.events) == 1)
            catching_up = not self._hand_number and not just_dealt
            if not self._hand_number:
                asides = ((one.after_call, self._notice(one, room)) for one in happened)
                payload["log"] = frames.history(sight, asides) if catching_up else frames.last_count(sight)
                # Or each reload of a finished hand would announce its achievements again.
                self._sent["unlocks"] = screen.unlocks
            self._hand_number = sight.hand_number
            self._heard = len(sight.view.talk) if catching_up else 0
            self._events, self._gestures, self._notices = (
                (len(sight.view.events), len(sight.gestures), len(happened)) if catching_up else (0, 0, 0)
            )
        film = self._film(screen, sight)
        # A notice says why a call was made, so it goes before that call, but after a deal.
        if news := happened[self._notices :]:
            film.insert(1 if new_hand else 0, {"lines": [self._notice(one, room) for one in news]})
        if sight.stand_ins or self._missed or self._absent:
            self._missed, returns = notices.returns(self._missed, sight, room)
            if lines := returns + self._absences(sight):
                film.append({"lines": lines})
        if film:
            payload["frames"] = film
        if gestures := sight.gestures[self._gestures :]:
            payload["gestures"] = [[*made, narration.gesture(*made, sight.cast)] for made in gestures]
        self._events, self._gestures = len(sight.view.events), len(sight.gestures)
        self._notices = len(happened)
        return payload

    def _notice(self, notice: Notice, room: RoomView) -> frames.LogLine:
        return notices.line_for(notice, room, self._player_id)

    def _absences(self, sight: Sight) -> list[frames.LogLine]:
        known, self._absent = self._absent, {seat for seat, _ in sight.stand_ins}
        return [
            notices.absence(sight.chairs[seat], time - timezone.now().timestamp())
            for seat, time in sight.stand_ins
            if seat not in known
        ]

    def _film(self, screen: Screen, sight: Sight) -> list[Payload]:
        film, shown = [], screen.frames_since(self._events, self._heard)
        self._heard = len(sight.view.talk)
        senas = " ".join(sight.view.allowed_senas)
        if sight.prompt != self._state.get("prompt"):
            self.resend_buttons()
        for frame in shown:
            state = {
                "phase": frame.phase,
                "prompt": sight.prompt,
                "senas": senas,
                "showdown": frame.showdown,
                "deadline": _deadline(sight) if frame is shown[-1] else "",
            }
            news = {
                "state": {key: value for key, value in state.items() if self._state.get(key) != value},
                "parts": self._changed(frame.regions),
                "lines": frame.lines,
                "saying": frame.saying,
                "cues": frame.cues,
                "hold": round(frame.hold * 1000),
            }
            self._state |= state
            if any(news.values()):
                film.append({key: value for key, value in news.items() if value})
        return film

    def _changed(self, regions: Mapping[str, Region]) -> list[tuple[str, str, str]]:
        sent, parts = self._sent, []
        for name, region in regions.items():
            if sent.get(name) != region:
                made = render(region, self._language)
                parts.append((name, made.digest, str.__str__(made.html)))
                sent[name] = region
        return parts

    def _chat(self, room: RoomView) -> Payload:
        muted, chat, seen = room.attendees[self._player_id].muted, room.chat, self._chat_seen
        if room.solo or (chat is seen and muted == self._muted):
            return {}
        last_id = seen[-1].id if seen else 0
        # The oldest lines drop out as new ones come. Any other change is a new name, or a deletion.
        oldest_id = chat[0].id if len(chat) >= limits.CHAT_HISTORY else 0
        known = [said for said in chat if said.id <= last_id]
        whole = muted != self._muted or known != [said for said in seen if said.id >= oldest_id]
        new = [
            self._said(said, room)
            for said in (chat if whole else chat[len(known) :])
            if said.person.id not in muted
        ]
        self._muted, self._chat_seen = muted, chat
        return {"chat": {"whole": whole, "messages": new}} if new or whole else {}

    def _said(self, said: Said, room: RoomView) -> Payload:
        mine = said.person.id == room.person(self._player_id).id
        return {
            "id": said.id,
            "name": name_of(said.person),
            "text": str(PHRASES.get(said.phrase, said.text)),
            "seat": room.seat_of(said.person.id),
            "mine": mine,
            **({"key": said.key} if mine and said.key else {}),
        }


def _deadline(sight: Sight) -> str:
    return str(round(sight.deadline.timestamp(), 1)) if sight.deadline and not sight.over else ""
