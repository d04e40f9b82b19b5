from rooms.services import presence


def arrive(room_id, player_id):
    """Connects a member, with no socket, and returns the connection's id."""
    [connection_id] = presence.arrive_together(room_id, [player_id])
    assert connection_id is not None
    return connection_id
