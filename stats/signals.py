"""How the apps above add to the statistics."""

from django.dispatch import Signal

#: Sent with `player`. Each receiver returns the markup of a panel for the statistics page.
overview_panels = Signal()
