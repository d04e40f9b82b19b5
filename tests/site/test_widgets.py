"""The quick ways to draw a form's choices give what Django's own templates would."""

import pytest
from django import forms
from django.test.html import parse_html

from accounts.templatetags.choices import choice_input
from rooms.common.widgets import LongSelect

CHOICES = [("", "Choose…"), (1234, "<b>Ane</b> & 'Jon'"), ('"><i>', "Iker"), (False, "Off")]
STATES = [{}, {"initial": {"who": 1234}}, {"data": {"who": '"><i>'}}, {"data": {"who": "nobody"}}]


def field_with(widget, state):
    class Form(forms.Form):
        who = forms.ChoiceField(choices=CHOICES, widget=widget, help_text="A member")

    return Form(**state)["who"]


@pytest.mark.parametrize("state", STATES)
def test_a_long_select_is_djangos(state):
    assert parse_html(str(field_with(LongSelect, state))) == parse_html(str(field_with(forms.Select, state)))


@pytest.mark.parametrize("state", STATES)
def test_a_radio_button_is_djangos(state):
    options = list(field_with(forms.RadioSelect, state))
    assert [parse_html(choice_input(one)) for one in options] == [parse_html(one.tag()) for one in options]
