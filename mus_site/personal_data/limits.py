from limits import RateLimitItemPerMinute

#: For one player.
EXPORTS = RateLimitItemPerMinute(10, 10, namespace="exports")
NEW_PAIRINGS = RateLimitItemPerMinute(20, 10, namespace="new-pairings")

#: For one address, which a whole bar may share.
WRONG_PAIRING_CODES = RateLimitItemPerMinute(20, 10, namespace="wrong-pairing-codes")
PASSKEY_CHALLENGES = RateLimitItemPerMinute(300, 10, namespace="passkey-challenges")
