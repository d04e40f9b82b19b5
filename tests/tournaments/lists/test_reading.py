import unicodedata
from random import Random

import pytest

from accounts.text import one_line
from rooms.tournaments.limits import NAME_LENGTH
from rooms.tournaments.lists import Doubt, Each, Entered, folded, read_list

THREE = [("Ana", "Luis"), ("Jon", "Miren"), ("Paul", "Marie")]
PLAIN = "Ana y Luis\nJon y Miren\nPaul y Marie"
NUMBERED = "1. Ana y Luis\n2. Jon y Miren\n3. Paul y Marie"
FULL = [("Ana Ruiz", "Luis Gil"), ("Jon Arana", "Miren Goñi")]


def understood(text, **options):
    return [
        (*line.names, line.doubt) if line.doubt else line.names for line in read_list(text, **options).lines
    ]


def skipped(text):
    return [line.number for line in read_list(text).skipped]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Ana y Luis\nJon eta Miren\nPaul et Marie", []),
        ("🏆 *TORNEO DE MUS* 🏆\nSábado 12 a las 17:00\n\n" + NUMBERED
         + "\n4.\n5. \n\nGracias!! Suerte", [1, 2, 7, 8, 10]),
        ("Ana - Luis\nJon - Miren\n\nPaul - Marie\nSábado y domingo, cena a las 21:00", [5]),
        ("Gure Txokoa\n" + NUMBERED, [1]),
        ("Apuntados hasta hoy:\n- Ana con Luis ✅\n- Jon & Miren (pagado)\n- Paul + Marie - PAID", [1]),
        ("[12/3/26, 18:04] Ana: Ana y Luis\n[18:05, 12/3/2026] +34 600 11 22 33: Jon ta Miren\n"
         "3/12/26, 6:06\u202fp.\u00a0m. - Paul B: Paul avec Marie", []),
        ("Ana y Luis 600 123 456\nJon (+34 611223344) y Miren\nPaul y Marie, paul@example.org", []),
        ("Ana-Luis\nJon-Miren\nPaul-Marie", []),
        ("Ana 🤝 Luis\nJon 🤝 Miren\nPaul 🤝 Marie", []),
        ("Los Tigres: Ana y Luis\nHordago: Jon y Miren\nLes Bleus: Paul et Marie", []),
        ("Los Tigres\tAna y Luis\nHordago\tJon y Miren\nLes Bleus\tPaul et Marie", []),
        ("1\tAna\tLuis\t600123456\tSí\n2\tJon\tMiren\t\tno\n\t\t\t\t\n3\tPaul\tMarie\t\t10 €", []),
        ("Ana\ty\tLuis\nJon\teta\tMiren\nPaul\t&\tMarie", []),
        ('Nº,Equipo,Jugador 1,Jugador 2,Pagado\n1,"Uno, dos",Ana,Luis,sí\n'
         '2,Tú y yo,Jon,Miren,\n3,,Paul,Marie,x', [1]),
        ("Mus 2027;;\n;;\nTaldea;1. jokalaria;2. jokalaria\n"
         "A;Ana;Luis\nB;Jon;Miren\nC;Paul;Marie\nTotal;3;", [1, 3, 7]),
        ("Team name,Players\nAces,Ana & Luis\nKings,Jon & Miren\nJacks,Paul & Marie", [1]),
        ("Nombre\tPareja\tPueblo\nAna\tLuis\tLeitza\nJon\tMiren\tBera\nPaul\tMarie\tSare", [1]),
        ("| Player 1 | Player 2 |\n|---|---|\n| Ana | Luis |\n| Jon | Miren |\n| Paul | Marie |", [1, 2]),
        ("Marca temporal,Tu nombre,Nombre de tu pareja\n"
         + "\n".join(f"1/3/2027 9:04:11,{a},{b}" for a, b in THREE), [1]),
        ('Team,Name,Partner\n"Two\nlines",Ana,Luis\nB,Jon,Miren\nC,Paul,Marie\nTotal,,', [1, 6]),
        ("Pareja\n" + PLAIN + ".", [1]),
    ],
)  # fmt: skip
def test_lists_as_people_write_them(text, left_out):
    assert (understood(text), skipped(text)) == (THREE, left_out)


@pytest.mark.parametrize(
    "header",
    [
        "Nombre;Apellidos;Nombre;Apellidos",
        "Izena 1;Abizena 1;Izena 2;Abizena 2",
        "Prénom;Nom;Prénom;Nom",
        "Player 1 first name;Player 1 last name;Player 2 first name;Player 2 last name",
    ],
)
def test_surnames_in_their_own_columns(header):
    assert understood(f"{header}\nAna;Ruiz;Luis;Gil\nJon;Arana;Miren;Goñi") == FULL


def test_every_line_may_have_its_own_joiner():
    text = "Ana y Luis\nJon eta Miren\nPaul et Marie\nTom & Sue\nAne / Iker\nEva - Unai\nPeio e Inés\nA1\tB1"
    rest = [("Tom", "Sue"), ("Ane", "Iker"), ("Eva", "Unai"), ("Peio", "Inés"), ("A1", "B1")]
    assert understood(text) == THREE + rest


def test_surnames_before_first_names():
    assert understood("NOM\tPRÉNOM\tNOM\tPRÉNOM\nRuiz\tAna\tGil\tLuis\nArana\tJon\tGoñi\tMiren") == FULL
    inverted = [("García, Ana", "López, Jon"), ("Gil, Eva", "Sanz, Unai")]
    assert understood("1. García, Ana / López, Jon\n2. Gil, Eva / Sanz, Unai") == inverted
    assert understood('"García, Ana","López, Jon"\n"Gil, Eva","Sanz, Unai"') == inverted


@pytest.mark.parametrize("joiner", [" y ", " & ", "\t", ", "])
@pytest.mark.parametrize("pattern", [("A{0}", "B{0}"), ("Player {0}", "Player 1{0}"), ("X{0}", "Y{0}")])
def test_made_up_names_are_names(pattern, joiner):
    pairs = [tuple(name.format(number) for name in pattern) for number in range(1, 5)]
    assert understood("\n".join(map(joiner.join, pairs))) == pairs


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Jean-Pierre", ("Jean-Pierre", Doubt.ONE_NAME)),
        ("Ana E. Ruiz", ("Ana E. Ruiz", Doubt.ONE_NAME)),
        ("Eva y", ("Eva", Doubt.ONE_NAME)),
        ("Eva / ", ("Eva", Doubt.ONE_NAME)),
        ("Eva E Ruiz", ("Eva", "Ruiz", Doubt.AMBIGUOUS)),
        ("José  María", ("José", "María", Doubt.AMBIGUOUS)),
        ("Ortega y Gasset / Eva", ("Ortega y Gasset", "Eva", Doubt.AMBIGUOUS)),
        ("José Ortega y Gasset", ("José Ortega", "Gasset", Doubt.AMBIGUOUS)),
        ("Eva / Unai / Tom", ("Eva", "Unai", Doubt.AMBIGUOUS)),
        ("Eva, Unai, Tom", ("Eva", "Unai", Doubt.AMBIGUOUS)),
        ("Eva y Unai (llegan tarde)", ("Eva", "Unai", Doubt.AMBIGUOUS)),
        ("Eva y Unai no pagado", ("Eva", "Unai", Doubt.AMBIGUOUS)),
        ("Eva y Unai llegan tarde", ("Eva", "Unai", Doubt.AMBIGUOUS)),
        ("José  María     Eva", ("José María", "Eva", Doubt.AMBIGUOUS)),
        ("Eva,Unai\tBilbao", ("Eva,Unai", "Bilbao", Doubt.AMBIGUOUS)),
        ('"Eva y Unai', ("Eva", "Unai", Doubt.AMBIGUOUS)),
        ("X - Y", ("X", "Y")),
        ("Eva y pareja", ("Eva", Doubt.ONE_NAME)),
        ("yo con Eva", ("yo", "Eva", Doubt.AMBIGUOUS)),
        ("Eva + 1", ("Eva", Doubt.ONE_NAME)),
        ("Eva y ...", ("Eva", Doubt.ONE_NAME)),
        ("Eva y " + "a" * (NAME_LENGTH + 1), ("Eva", "a" * (NAME_LENGTH + 1), Doubt.LONG_NAME)),
    ],
)
def test_a_doubtful_line_among_plain_ones(line, expected):
    assert understood(f"Ana / Luis\n{line}\nJon / Miren\nPaul / Marie") == [THREE[0], expected, *THREE[1:]]


def test_a_row_that_has_lost_a_column_is_doubted():
    text = "Los Tigres\tAna\tLuis\nLas Sotas\tJon\tMiren\nLes Bleus\tPaul\t"
    assert understood(text) == [*THREE[:2], ("Les Bleus", "Paul", Doubt.AMBIGUOUS)]
    assert understood("Team\tName\tPartner\nAces\tAna\t") == [("Ana", Doubt.ONE_NAME)]


@pytest.mark.parametrize("body", [PLAIN, NUMBERED])
@pytest.mark.parametrize(
    "title",
    [
        "Torneo de mus - San Fermín 2027",
        "Parejas y horarios",
        "XII Campeonato de Mus, Lekeitio",
        "3º Torneo de mus - Lekeitio",
        "Mus txapelketa - Bikoteak",
        "Tournoi de mus / Fêtes de Bayonne",
        "Teams and schedule",
        "Nombre y apellidos",
        "Los de siempre:",
    ],
)
def test_a_title_is_skipped_and_shown(title, body):
    assert understood(f"{title}\n{body}") == THREE
    assert [line.text for line in read_list(f"{title}\n{body}").skipped] == [title]


@pytest.mark.parametrize("body", [PLAIN, NUMBERED])
@pytest.mark.parametrize("top", ["Gure Txokoa - Lekeitio", "Cartas y vino\n", "Bar Sol y Sombra"])
def test_a_title_that_reads_as_a_pair_is_left_out_with_its_names(top, body):
    [title] = read_list(f"{top}\n{body}").skipped
    assert (len(title.names), understood(f"{top}\n{body}")) == (2, THREE)


@pytest.mark.parametrize("body", [PLAIN, NUMBERED])
def test_what_is_likelier_a_pair_than_a_title_is_doubted(body):
    first, *rest = understood(f"Eva y Unai 2027\n{body}")
    assert (first[-1], rest) == (Doubt.AMBIGUOUS, THREE)


@pytest.mark.parametrize(
    "first", ["Eva y Unai (cena sábado)", "Eva y Unai Copa 2027", "Eva Unai", "Parejas: Eva y Unai"]
)
def test_a_first_pair_is_never_skipped(first):
    assert skipped(f"{first}\n{PLAIN}") == []


def test_blank_lines_alone_raise_no_doubt():
    assert understood("Eva y Unai\n\n" + PLAIN + "\n\n\nTom y Sue") == [
        ("Eva", "Unai"),
        *THREE,
        ("Tom", "Sue"),
    ]


@pytest.mark.parametrize(
    "last", ["Suplentes\n1. Eva y Unai", "Reservas: Eva y Unai", "4. ~Eva y Unai~", "4. Eva y Unai (baja)"]
)
def test_reserves_and_pairs_that_are_crossed_out_are_left_out_with_their_names(last):
    assert understood(f"{NUMBERED}\n{last}") == THREE
    assert read_list(f"{NUMBERED}\n{last}").skipped[-1].names == ("Eva", "Unai")


def test_only_a_whole_pair_repeats():
    text = "José y Ana\nLuis y JOSE\nEva y Eva\nana y jose\nJon y Íñigo\nJon y Sue"
    lines = read_list(text, entered=[Entered(("iñigo", "Jon"))]).lines
    assert [line.doubt for line in lines] == [None, None, None, Doubt.REPEATED, Doubt.ALREADY_ENTERED, None]
    assert folded(" JOSÉ\u00a0 María") == folded("jose maria") != folded("jose mari")


def test_a_list_pasted_again_points_to_a_pair_that_may_have_changed():
    entered = [Entered(("Ana", "Tom"), former=("Luis",)), *map(Entered, THREE[1:])]
    *old, changed = read_list("Ana y Luis\nJon y Miren\nPaul y Sue", entered=entered).lines
    assert [line.doubt for line in old] == [Doubt.ALREADY_ENTERED] * 2
    assert (changed.doubt, changed.about) == (Doubt.MAY_BE_A_CHANGE, THREE[2])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Torneo de mus\n\n7. Ana y Luis\n8) Jon y Miren\nPareja 12: Paul y Marie", ["7", "8", "12"]),
        ("Mus\n9\ufe0f\u20e3 Ana y Luis\n🔟 Jon y Miren\n1\u20e31\u20e3 Paul y Marie", ["9", "10", "11"]),
        ("Nº\tJugador 1\tJugador 2\n1\tAna\tLuis\n2\tJon\tMiren", ["1", "2"]),
        ("Ana y Luis\n\nJon y Miren", ["1", "3"]),
    ],
)
def test_lines_are_numbered_as_the_list_does(text, labels):
    assert [line.label for line in read_list(text).lines] == labels


@pytest.mark.parametrize(
    "text",
    [
        "Jugadores:\n1. Ana Ruiz\n2. Jean-Pierre\n3. Jon 2\n4.",
        "Ana Ruiz, Jean-Pierre y Jon 2",
        "Ana  Ruiz\t600123456\nJean-Pierre, Jon 2",
        "Nombre,Apellido,Pueblo\nAna,Ruiz,Bera\nJean-Pierre,,Sare\nJon 2,,",
    ],
)
def test_single_players(text):
    assert understood(text, each=Each.PLAYER) == [("Ana Ruiz",), ("Jean-Pierre",), ("Jon 2",)]


@pytest.mark.parametrize("text", ["Ana y Luis", "Ana\tRuiz", "Txiki, Pelos\nRubio, Chato\nMoro, Flaco"])
def test_single_players_who_may_be_one_or_two(text):
    assert {line.doubt for line in read_list(text, each=Each.PLAYER).lines} == {Doubt.AMBIGUOUS}


NAMES = [
    "Ana", "Luis", "Jean-Pierre", "José María", "Mª Luisa", "Ana E. Ruiz", "Jon 2", "Íñigo", "O’Neil",
    "Eva Pareja", "Domingo", "Conchi", "Etxebe", "Andoni", "Yolanda", "Juan de la Cruz", "J. Arana",
    "Zoë", "Tasio", "Peio Jr.", "李明", "Noé", "Pablo Paz",
]  # fmt: skip
MARKERS = [
    "", "{}. ", "{})", "{}- ", "{}º ", "{}.- ", "#{} ", "{} ", "({}) ", "{}\ufe0f\u20e3 ",
    "Pareja {}: ", "{}. bikotea ", "Équipe {} - ", "{}ª pareja: ", "• ", "- ", "* ", "👉🏽 ", "{}.\t",
    "[12/3/26, 18:04] Ana: ", "\u200e{}.\u2060 \u2060",
]  # fmt: skip
JOINERS = [
    " y ", " con ", " eta ", " ta ", " et ", " avec ", " and ", " with ", " & ", " + ", " / ", " - ",
    " – ", " — ", " | ", "/", "&", ", ", ",", ";", "\t", " \t ",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(10))
def test_decoration_never_changes_the_pairs(seed):
    chance = Random(seed)
    for _ in range(100):
        case = chance.choice([str, str.upper, str.lower])
        names = [case(name) for name in chance.sample(NAMES, 2 * chance.randint(3, 8))]
        pairs = list(zip(names[::2], names[1::2], strict=True))
        marker, emphasis = chance.choice(MARKERS), chance.choice(["", "", "*", "_"])
        joiner = case(chance.choice([*JOINERS, "    "]))
        text = "\n".join(
            case(marker.format(number))
            + emphasis
            + joiner.join(pair)
            + emphasis
            + chance.choice(["", " ", " ✅"])
            for number, pair in enumerate(pairs, 1)
        )
        text = text.replace(" ", chance.choice([" ", "\u00a0", " " if joiner == "    " else "  "]))
        text = chance.choice(["", "\ufeff", "Torneo de mus\n\n"]) + text
        text = text.replace("\n", chance.choice(["\n", "\r\n", "\r", "\n\n"]))
        assert understood(unicodedata.normalize(chance.choice(["NFC", "NFD"]), text)) == pairs, repr(text)


@pytest.mark.parametrize("each", [None, *Each])
def test_no_line_vanishes_whatever_is_pasted(each):
    chance = Random(1)
    bits = [
        *NAMES[:4],
        *JOINERS,
        *MARKERS,
        *'"()~*:\0\ud800\u200dª',
        "Nombre",
        "Apellido",
        "mus",
        "pagado",
        "2027",
    ]
    for _ in range(500):
        lines = ["".join(chance.choices(bits, k=chance.randint(0, 6))) for _ in range(5)]
        reading = read_list("\n".join(lines), each)
        shown = {line.number for line in (*reading.lines, *reading.skipped)}
        texts = " ".join(line.text for line in (*reading.lines, *reading.skipped))
        for number, line in enumerate(lines, 1):
            # The rest of a quoted cell is shown on the line where it starts.
            assert number in shown or not any(map(str.isalnum, line)) or one_line(line) in texts
        size = 2 if reading.each is Each.PAIR else 1
        assert all(line.doubt or len(line.names) in (size, 2 - line.team) for line in reading.lines)


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("José Ortega y Gasset - Eva Ruiz", ("José Ortega y Gasset", "Eva Ruiz")),
        ("Eva Ruiz, Santiago Ramón y Cajal", ("Eva Ruiz", "Santiago Ramón y Cajal")),
        ("Eva Ruiz y Zurdo - Bilbao", ("Eva Ruiz", "Zurdo")),
    ],
)
def test_two_surnames_joined_by_y_lose_no_partner(line, names):
    assert understood(f"{NUMBERED}\n4. {line}")[-1] == (*names, Doubt.AMBIGUOUS)
