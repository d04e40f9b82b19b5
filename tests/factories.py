import factory
from django.contrib.auth.hashers import make_password

from accounts.models import Player


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player

    name = factory.Sequence(lambda number: f"Player {number}")
    face = 0
    password = factory.LazyFunction(lambda: make_password(None))
