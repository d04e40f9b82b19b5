"""The words of a list that are not names: Spanish, Basque, French and English, unaccented."""

import re

from accounts.text import unaccented


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower() if text.isascii() else unaccented(text))


#: Enough to make a title of a line that starts with one.
EVENTS = _set("""
    torneo campeonato parejas equipos jugadores participantes inscritos inscritas inscripcion inscripciones
    apuntados listado txapelketa txapelketako bikoteak taldeak jokalariak zerrenda tournoi championnat
    concours equipes paires joueurs inscrits inscription inscriptions participants tournament championship
    pairs teams players entries total clasificacion sailkapena classement standings ranking
""")
#: A first line that starts with one says where the tournament is.
VENUES = _set("""
    bar cafe cafeteria restaurante meson taberna cerveceria bodega sociedad asociacion pena club casa casino
    centro hogar ayuntamiento txoko elkartea amicale association trinquet pub memorial trofeo
""")
#: With a letter or a number, they head a part of the list.
SECTIONS = _set("grupo jornada ronda mesa categoria multzoa jardunaldia mahaia poule groupe group round")
#: Those listed under one of these may not be playing.
RESERVES = _set(
    "reservas suplentes espera bajas reserva suplente ordezkoak remplacants attente reserves waiting"
)
#: Some are also surnames or nicknames, so one alone proves nothing.
NOTES = (
    EVENTS
    | RESERVES
    | _set("""
    mus lista liga copa fiestas horario horarios premio premios normas cena comida cuota plazas grupo
    gracias suerte hola apuntaos lunes martes miercoles jueves viernes sabado euros
    jaiak jaietako ordutegia ordutegiak sariak afaria bazkaria kaixo eskerrik larunbata igandea
    liste fetes horaires repas merci bonjour samedi dimanche
    list league schedule prizes rules dinner thanks hello saturday sunday http https
""")
)
PAID = _set("pagado pagada pagados pagadas pagao ordainduta ordaindua paye payee payes paid ok")
#: What a column of ticks holds.
ANSWERS = PAID | _set("""
    si no x pendiente debe verdadero falso bai ez oui non vrai faux yes true false unpaid pending eur euros
""")
#: They stand for someone without naming them, or say something about an entry.
REMARKS = PAID | _set("""
    yo mi nosotros otro otra alguien companero companera busca busco falta sin apunto apunta apuntame
    apuntanos reserva suplente baja pendiente confirmar pagar contra vs ni nire norbait bila ordezkoa
    moi je mon cherche contre remplacant me my someone partner tbd tbc reserve maybe
""")

#: In place of a partner who is still to be found.
NOBODY = _set("""
    su una un pareja companero companera compi otro otra alguien busca busco sin falta por confirmar
    determinar norbait bikote bila cherche partenaire partner someone tbd tbc
""")
PARTICLES = _set("de del la las los san santa")
_OF_A_TEAM = _set("los las les the pena equipo team cuadrilla hermanos hermanas hnos primos familia")


def is_a_team(name: str) -> bool:
    first, *rest = words_in(name) or [""]
    return first in _OF_A_TEAM and bool(rest)


# The headings of columns.
PAIR = _set("pareja bikote bikotea pair couple paire binome")
TEAM = PAIR | _set("parejas bikoteak pairs equipo talde taldea taldearen equipe team")
GIVEN = _set("nombre nombres izena izenak izen prenom prenoms first given")
SURNAME = _set("apellido apellidos abizena abizenak surname surnames last family famille")
PERSON = GIVEN | _set("""
    jugador jugadora jugadores participante participantes integrante integrantes companero companera
    jokalari jokalaria jokalariak jokalariaren kidea bikotekidea laguna nom noms joueur joueuse joueurs
    partenaire coequipier participant player players name names partner member firstname
""")
DETAIL = ANSWERS | _set("""
    n num numero id telefono tel tfno movil correo email mail pago cuota notas observaciones pueblo fecha
    zk zenbakia telefonoa herria oharrak telephone portable ville number phone mobile notes town date club
    marca temporal timestamp horodateur localidad poblacion ciudad provincia procedencia puntos pts puntuak
    points puesto pos posicion orden dni
""")
FILLERS = _set("""
    y e de del la a b tu primer segundo completo eta zure lehen bigarren et du d l ton and of your full second
""")
HEADINGS = TEAM | SURNAME | PERSON | DETAIL
