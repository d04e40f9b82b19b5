"""Every size and rate that rooms enforce. docs/reference/limits.md states them."""

from limits import RateLimitItemPerMinute

MEMBERS = 16
SOCKETS_PER_MEMBER = 8
CHAT_LENGTH = 300
CHAT_HISTORY = 50
#: A longer message is refused in words; beyond the frame limit, the server drops the socket unread.
SOCKET_MESSAGE_LENGTH = 32 * 1024
SOCKET_FRAME_BYTES = 256 * 1024
# In one voice signal.
VOICE_DESCRIPTION_LENGTH = 16 * 1024
VOICE_CANDIDATES = 16
VOICE_CANDIDATE_LENGTH = 512

# For one address, which a whole bar may share.
NEW_ROOMS = RateLimitItemPerMinute(600, 10, namespace="new-rooms")
JOINS = RateLimitItemPerMinute(1200, 10, namespace="joins")
WRONG_CODES = RateLimitItemPerMinute(200, 10, namespace="wrong-codes")
VOICE_TESTS = RateLimitItemPerMinute(300, 10, namespace="voice-tests")
# For one player.
OWN_VOICE_TESTS = RateLimitItemPerMinute(20, 10, namespace="own-voice-tests")
CHAT_MESSAGES = RateLimitItemPerMinute(40, namespace="chat")

#: For one socket, as (burst, refills a second). Each kind has its own, so a burst of one never costs a call.
SOCKET_RATES = {
    "call": (200, 50.0),
    "sena": (20, 2.0),
    "talk": (20, 2.0),
    "chat": (60, 2.0),
    "room": (60, 5.0),
    "ping": (20, 2.0),
    "voice": (120, 20.0),
}
#: Refusals in a row that a socket may earn before it is dropped.
FLOOD = (200, 10.0)
