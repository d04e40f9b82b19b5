"""Turns what one seat may know into the regions of the page, and into words."""
