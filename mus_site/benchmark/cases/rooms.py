"""A room's pages and messages."""

from mus_site.benchmark.data import play
from mus_site.benchmark.steps import Case, Facts, Message, connect, get, post, send

TWO, LOBBY, PLAYING, RESULT = "{two_room}", "{lobby_room}", "{playing_room}", "{result_room}"
_CLAIM = send(PLAYING, "claim", by="watcher", seat=2)
_WAITS = send(RESULT, "wait", by="watcher", waiting=True)
_IN_VOICE = send(PLAYING, "voice_join", microphone="on", session=1)
_SECOND_IN_VOICE = send(PLAYING, "voice_join", by="second", microphone="on", session=2)
_OFFER = {"kind": "offer", "attempt": 1, "sdp": "v=0\r\n" * 300}


def _call(words: str) -> Message:
    return send(PLAYING, "call", by="speaker", prompt="{prompt}", call=words)


def _to_the_last_call(facts: Facts) -> None:
    play.to_the_last_call(facts["playing"])


_CUT = _call("no hay mus")

CASES = [
    Case("room/play-computer", post("/play/")),
    Case("room/open", post("/rooms/")),
    Case("room/invitation", get("/r/{lobby_room}/", by=None)),
    Case("room/join", post("/r/{lobby_room}/join/", by=None, name="Maite")),
    Case("room/leave", post("/r/{playing_room}/leave/", by="second")),
    Case("room/lobby", get("/r/{lobby_room}/")),
    Case("room/table", get("/r/{playing_room}/")),
    Case("room/solo-table", get("/r/{solo_room}/", by="solo")),
    Case("room/result", get("/r/{result_room}/", by="host")),
    Case("room/club-lobby", get("/r/{club_room}/")),
    Case("room/rematch", post("/r/{result_room}/rematch/", by="host")),
    Case("socket/connect-to-lobby", connect(LOBBY)),
    Case("socket/connect-to-table", connect(PLAYING)),
    Case("socket/connect-to-result", connect(RESULT, by="host")),
    Case("socket/connect-at-club", connect("{club_room}")),
    Case("socket/refresh", send(PLAYING, "refresh")),
    Case("socket/chat", send(PLAYING, "chat", text="¡Órdago!")),
    Case("socket/mute", send(PLAYING, "mute", player="{second}", muted=True)),
    Case("socket/sit", send(LOBBY, "sit", by="watcher", seat=3)),
    Case("socket/stand-up", send(PLAYING, "stand_up", by="second")),
    Case(
        "socket/take-over",
        send(PLAYING, "stand_up", by="second"),
        send(PLAYING, "take_over", by="watcher", seat=1),
    ),
    Case("socket/swap", send(LOBBY, "swap", player="{second}")),
    Case("socket/sides", send(TWO, "sides", together=True)),
    Case("socket/rename", send(LOBBY, "rename", name="Maite")),
    Case("socket/configure", send(LOBBY, "configure", choices={"target": "30"})),
    Case("socket/lock", send(LOBBY, "lock", locked=True)),
    Case("socket/remove", send(LOBBY, "remove", player="{watcher}")),
    Case("socket/start", send(LOBBY, "start")),
    Case("socket/start-at-club", send("{club_room}", "start")),
    Case("socket/split", send("{club_room}", "split")),
    Case("socket/call", _CUT),
    Case("socket/talk", send(PLAYING, "talk", by="speaker", prompt="{prompt}", phrase="corto")),
    Case("socket/defer", _CUT, _call("envido 2"), send(PLAYING, "defer", by="speaker", prompt="{prompt}")),
    Case("socket/sena", send(PLAYING, "sena", sena="{sena}")),
    Case("socket/watch", send(PLAYING, "watch", seat=1)),
    Case("socket/end-hand", _to_the_last_call, _call("{plain_call}")),
    Case("socket/end-match", _CUT, _call("órdago"), _call("quiero")),
    Case("socket/rematch", send(RESULT, "rematch", by="host")),
    Case("socket/step-out", send(RESULT, "step_out", by="host", out=True)),
    Case("socket/change-partners", send(RESULT, "change_partners", by="host")),
    Case("socket/wait", _WAITS),
    Case("socket/same-again", _WAITS, send(RESULT, "same_again", by="host")),
    Case("socket/winners-stay", _WAITS, send(RESULT, "winners_stay", by="host")),
    Case("socket/draw-partners", _WAITS, send(RESULT, "draw_partners", by="host", after_match=True)),
    Case("socket/claim", _CLAIM),
    Case("socket/withdraw-claim", _CLAIM, send(PLAYING, "withdraw_claim", by="watcher")),
    Case("socket/answer-claim", _CLAIM, send(PLAYING, "answer_claim", player="{watcher}", approve=True)),
    Case(
        "socket/claim-person",
        post("/r/{playing_room}/join/", by="stranger", name="Maite", watch=""),
        send(PLAYING, "claim_person", by="stranger", player="{watcher}"),
    ),
    Case(
        "socket/answer-name",
        post("/r/{club_room}/club/", by="stranger", member="{phoneless}"),
        send("{club_room}", "answer_name", request="{claim}", approve=True),
    ),
    Case("socket/voice-join", _SECOND_IN_VOICE, _IN_VOICE),
    Case("socket/voice-microphone", _IN_VOICE, send(PLAYING, "voice_microphone", microphone="muted")),
    Case(
        "socket/voice-signal",
        _IN_VOICE,
        _SECOND_IN_VOICE,
        send(PLAYING, "voice_signal", player="{second}", session=2, signal=_OFFER),
    ),
    Case("socket/voice-leave", _IN_VOICE, send(PLAYING, "voice_leave")),
]
