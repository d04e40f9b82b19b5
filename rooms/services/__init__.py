"""All changes to rooms. Each locks the room's row first, so changes to one room happen one at a time."""
