"""Saves only what a person changed, so that an old tab undoes nothing done since in another.

A form posts each value that it began with as `initial-NAME`, as Django's `show_hidden_initial` does.
templates/accounts/_initial.html writes them, and static/js/autosave.js keeps them current.
"""

from typing import Any

from django import forms


def changes_in(form: forms.Form) -> dict[str, Any]:
    """The cleaned values of a valid form, less those that were left out or left as they were."""
    return {
        name: value
        for name, value in form.cleaned_data.items()
        if name in form.data and form.data[name] != form.data.get(form.add_initial_prefix(name))
    }
