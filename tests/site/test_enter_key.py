"""Enter in a field presses the first button of its form, whichever the person had in mind."""

from bs4 import BeautifulSoup

from tests.site.test_template_layers import TEMPLATES


def first_of_several_buttons(source):
    for form in BeautifulSoup(source, "html.parser").select("form:has(input:not([type]), input[type=text])"):
        buttons = form.select("button:not([type=button])")
        if len(buttons) > 1:
            yield buttons[0]


def test_enter_only_sends_a_form_and_makes_no_choice_in_it():
    pressed = [
        (path.name, button.get("name"))
        for path in TEMPLATES.rglob("*.html")
        for button in first_of_several_buttons(path.read_text())
    ]
    assert pressed
    assert [(template, choice) for template, choice in pressed if choice] == []
