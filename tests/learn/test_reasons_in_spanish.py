"""Positions with what a teacher would say of them. The sentences are model-labelled."""

import pytest
from django.utils import translation

from games.bots.playouts import Choice
from games.engine.calls import parse_call
from games.engine.senas import allowed_senas
from games.engine.view import view_of
from games.study.reasons import reason_for
from games.table import reasons
from tests.games.bots.scenes import CUT, PASOS, scene

ALL_MUS = "0 mus, 1 mus, 2 mus, 3 mus"
TO_CHICA, TO_PARES = f"{CUT}, {PASOS}", f"{CUT}, {PASOS}, {PASOS}"
RUBBISH, TWO_REYES, TWO_ASES = "7o 6o 5o 4o", "12o 12c 7c 4c", "1e 1b 6e 5e"
#: Nobody has juego. The first has sotas, its partner nothing, and both rivals pares.
SOTAS = {0: "10o 10c 4o 1o", 1: "11o 11c 4e 5e", 2: "7c 6c 5c 4c", 3: "12o 12c 4b 5b"}
#: Nobody has pares, and seats 0 and 1 have 31.
TWO_31S = {0: "12o 11o 10o 1o", 1: "12c 11c 10c 1c", 2: "7e 6e 5e 4e", 3: "7b 6b 5b 4b"}
PUNTO = {0: "12o 11o 6o 4o", 1: "7c 6c 5c 1c", 2: "7e 6e 5e 4e", 3: "7b 6b 5b 4b"}


def case(hands, calls, advice, percent, said, *, signed=(), score=(0, 0), defers=False, **estimate):
    """`signed` are the seats whose señas the pupil has seen."""
    hand, call = scene(hands, calls, score), parse_call(advice)
    senas = tuple(allowed_senas(hand, seat) if seat in signed else () for seat in range(4))
    view = view_of(hand, call.seat, senas=senas)
    return pytest.param(view, Choice(call, defers), {view.phase: percent / 100}, estimate, said, id=said[:50])


CASES = [
    case({0: RUBBISH}, "", "0 mus", 0, "No llevas ni pares ni juego. Mus, a ver si entra algo mejor."),
    case(
        {0: "12o 12c 12e 1o"},
        "",
        "0 no_hay_mus",
        0,
        "Con medias de reyes y 31 ya llevas jugada. Se corta: que no mejoren ellos.",
    ),
    case(
        {0: RUBBISH, 2: "12o 12c 11o 11c"},
        "",
        "0 no_hay_mus",
        0,
        "Tu compañero te ha pasado la seña de duples. Se corta: que no mejoren ellos.",
        signed=[2],
    ),
    case(
        {0: "12o 12c 6c 4c", 2: RUBBISH},
        "",
        "0 mus",
        0,
        "Tu compañero va ciego: ni pares ni juego. Mus, a ver si entra algo mejor.",
        signed=[2],
    ),
    case(
        {0: "11o 11c 6o 4o"},
        "",
        "0 no_hay_mus",
        0,
        "Solo llevas par de caballos, y sin juego. Están a 3 de salirse: se corta, y a pelear con lo que "
        "hay.",
        score=(7, 37),
    ),
    case(
        {0: "12o 3c 5o 4o"},
        ALL_MUS,
        "0 descarte 5o 4o",
        0,
        "Quédate con dos reyes: no hay carta mejor para grande, pares y juego.",
    ),
    case(
        {0: "12o 11o 10o 5o"},
        ALL_MUS,
        "0 descarte 5o",
        0,
        "Con estas tres sumas 30: cualquier carta te da juego, y un as, la una.",
    ),
    case({0: RUBBISH}, ALL_MUS, f"0 descarte {RUBBISH}", 0, "No hay nada que guardar: cuatro nuevas."),
    case(
        {1: "12o 12c 11o 11c"},
        f"{TO_CHICA}, 0 envido 2",
        "1 no_quiero",
        8,
        "Con dos caballos casi cualquier mano te gana a chica. No se quiere: mejor darles 1 que 2.",
    ),
    case(
        SOTAS,
        f"0 mus, 1 no_hay_mus, {PASOS}, {PASOS}",
        "0 paso",
        12,
        "Han cortado y tienen pares los dos: con par de sotas no suele bastar. Mejor pasar.",
    ),
    case(
        SOTAS,
        TO_PARES,
        "0 paso",
        22,
        "Tienen pares los dos y tu compañero no: con par de sotas no suele bastar. Mejor pasar.",
    ),
    case(
        {0: TWO_ASES},
        TO_CHICA,
        "0 envido 2",
        78,
        "Con dos ases pocas manos te ganan a chica. Se envida: que paguen por verlas.",
    ),
    case(
        {0: "12o 12c 12e 12b"},
        CUT,
        "0 envido 2",
        100,
        "Con cuatro reyes y siendo mano sobre ellos, no puedes perder a grande. Se envida: que paguen por "
        "verlas.",
    ),
    case(
        {0: RUBBISH, 2: TWO_REYES},
        CUT,
        "0 envido 2",
        80,
        "Tu compañero te ha pasado la seña de dos reyes, y eso pesa a grande. Se envida: que paguen por "
        "verlas.",
        signed=[2],
        partners_share=1,
    ),
    case(
        {0: "12e 11o 7o 5o", 1: "12o 12c 3o 4c"},
        CUT,
        "0 paso",
        3,
        "A un rival le has cazado la seña de tres reyes: mala noticia a grande. Mejor pasar.",
        signed=[1],
    ),
    case(
        {0: "12o 7c 5c 4c", 2: RUBBISH},
        CUT,
        "0 paso",
        15,
        "La seña de tu compañero (ciego) poco ayuda a grande, y con rey-siete no suele bastar. Mejor pasar.",
        signed=[2],
    ),
    case(
        {1: "12o 7o 4o 1o"},
        f"{CUT}, 0 envido 2",
        "1 no_quiero",
        9,
        "Han envidado a grande, y con rey-siete tienes poco que hacer. No se quiere: mejor darles 1 que 2.",
    ),
    case(
        {0: TWO_REYES},
        f"{CUT}, 0 envido 2, 1 envido 5",
        "0 no_quiero",
        20,
        "Os han subido el envite: con dos reyes no suele bastar. No se quiere: mejor darles 2 que 7.",
    ),
    case(
        {1: TWO_REYES},
        f"{CUT}, 0 envido 2",
        "1 quiero",
        52,
        "Con dos reyes pocas manos te ganan a grande. Con todo, el lance está igualado y no querer también "
        "cuesta: se quiere.",
    ),
    case(
        {1: "12o 12c 12e 7o"},
        f"{CUT}, 0 envido 2",
        "1 envido 5",
        95,
        "Con tres reyes pocas manos te ganan a grande. Aunque hayan envidado, lleváis las de ganar: se sube.",
    ),
    case(
        {1: RUBBISH, 3: "12o 12c 12e 7c"},
        f"{CUT}, 0 envido 2",
        "1 no_quiero",
        95,
        "Tu compañero te ha pasado la seña de tres reyes, y eso pesa a grande. Que conteste tu compañero, "
        "que es quien lleva las cartas.",
        signed=[3],
        defers=True,
        partners_share=1,
    ),
    case(
        {1: RUBBISH},
        f"{CUT}, 0 ordago",
        "1 no_quiero",
        0,
        "Con siete-seis casi cualquier mano te gana a grande. No se quiere: mejor darles 1 que el juego "
        "entero.",
    ),
    case(
        {1: "12o 12c 12e 7o"},
        f"{CUT}, 0 ordago",
        "1 quiero",
        90,
        "Con tres reyes pocas manos te ganan a grande. Se quiere: lleváis las de ganar. En un órdago va el "
        "juego entero.",
    ),
    case(
        {1: RUBBISH},
        f"{CUT}, 0 envido 2",
        "1 quiero",
        5,
        "Con el deje se salen, así que hay que querer.",
        score=(39, 30),
    ),
    case(
        TWO_31S,
        TO_PARES,
        "0 envido 2",
        100,
        "Con 31 y siendo mano sobre ellos, no puedes perder al juego. Se envida: que paguen por verlas.",
    ),
    case(
        TWO_31S,
        f"{TO_PARES}, 0 envido 2",
        "1 no_quiero",
        0,
        "Le has cazado la seña de 31 a un rival que va antes que tú: te gana por mano. No se quiere: mejor "
        "darles 1 que 2.",
        signed=[0],
    ),
    case(
        TWO_31S,
        f"{TO_PARES}, 0 ordago",
        "1 no_quiero",
        30,
        "Llevas 31, pero tienes un rival por delante: si empatáis, te gana por mano. No se quiere: mejor "
        "darles 1 que el juego entero.",
    ),
    case(
        TWO_31S,
        f"{TO_PARES}, 0 paso",
        "1 envido 2",
        80,
        "Con 31 solo te pueden ganar empatando y por mano. Se envida: que paguen por verlas.",
    ),
    case(
        PUNTO,
        TO_PARES,
        "0 envido 2",
        100,
        "Con 30 y siendo mano sobre ellos, no puedes perder al punto. Se envida: que paguen por verlas.",
    ),
    case(
        {0: "12o 11o 7o 4o"},
        CUT,
        "0 ordago",
        35,
        "Están a 1 de salirse, y si los dejáis se salen casi seguro. Hay que pelear, aunque sea con rey-"
        "caballo. En un órdago va el juego entero.",
        score=(28, 39),
        last_chance=True,
    ),
    case(
        {0: TWO_REYES},
        CUT,
        "0 paso",
        75,
        "Con dos reyes pocas manos te ganan a grande. Pero estáis a 2 de saliros: no hace falta arriesgar.",
        score=(38, 20),
    ),
    case(
        {0: "12o 11o 7o 4o"},
        CUT,
        "0 paso",
        53,
        "Con rey-caballo vas bien a grande: ganas a la mayoría de las manos. Pero el lance está igualado, y"
        " se puede pasar.",
    ),
    case(
        {3: "12o 7o 6o 4o"},
        f"{CUT}, 0 paso, 1 paso, 2 paso",
        "3 envido 2",
        62,
        "Han pasado a grande: no llevarán gran cosa. Se envida: que paguen por verlas.",
    ),
    case(
        {1: RUBBISH},
        f"{CUT}, 0 envido 2",
        "1 ordago",
        1,
        "Están a 3 de salirse, y si los dejáis se salen casi seguro. Con siete-seis solo queda el farol, "
        "a ver si no quieren. En un órdago va el juego entero.",
        score=(37, 15),
        last_chance=True,
    ),
    case(
        TWO_31S | {3: "12b 11b 10b 6b"},
        f"{TO_PARES}, 0 envido 10",
        "3 no_quiero",
        5,
        "Tu compañero lleva 31, pero todo apunta a que también la tiene un rival que le gana por mano. "
        "No se quiere: mejor darles 1 que 10.",
        signed=[1],
    ),
    case(
        {0: "12o 10o 7o 4o", 2: "7c 6c 5c 4c"},
        "",
        "0 mus",
        0,
        "Con juego de 31 ya llevas jugada. Pero aquí no hace falta cortar con eso.",
        signed=[2],
    ),
    case(
        {0: "12o 12c 12e 12b"},
        CUT,
        "0 ordago",
        96,
        "Con cuatro reyes pocas manos te ganan a grande. Con esa ventaja, a por todas. "
        "En un órdago va el juego entero.",
        score=(2, 9),
    ),
]


@pytest.mark.parametrize(("view", "choice", "lances", "estimate", "said"), CASES)
def test_the_coach_speaks_as_a_teacher_would(view, choice, lances, estimate, said):
    reason = reason_for(view, choice, lances, **estimate)
    with translation.override("es"):
        assert f"{reasons.sentences(reason)} {reasons.warning(reason)}".strip() == said
