import pytest
from django.utils import translation

from games.engine.lances import Phase
from games.state.table import Chair, Person
from games.table import words
from games.table.actions import Waiting
from games.table.cast import Sides
from games.table.ledger import ledger
from games.table.region import render
from games.table.scene import Scene
from games.table.wording import in_language


@pytest.mark.parametrize("speaking", [in_language, translation.override])
def test_remembered_words_follow_the_language(speaking):
    region = ledger(Scene(), Sides(0), 8)
    for language, grande in [("eu", "Handia"), ("es", "Grande"), ("eu", "Handia")]:
        with speaking(language):
            assert str(words.PHASES[Phase.GRANDE]) == grande
            assert f"<b>{grande}</b>" in render(region).html


def test_a_language_ends_with_its_block_even_after_an_error():
    with in_language("fr"):
        with pytest.raises(KeyError), in_language("eu"):
            raise KeyError
        assert (str(words.PHASES[Phase.GRANDE]), translation.get_language()) == ("Grand", "fr")


def test_a_name_in_a_caption_stays_text():
    caption = Waiting((Chair(0, Person(1, "<b>Ane</b>", 0, "normal")),))
    with in_language("en"):
        assert render(caption).html == '<p class="">Waiting for &lt;b&gt;Ane&lt;/b&gt;</p>'
