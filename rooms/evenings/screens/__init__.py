"""What the pages and the calendar show of evenings."""
