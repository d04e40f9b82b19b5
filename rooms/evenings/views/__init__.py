"""The pages of evenings, and the calendar."""
