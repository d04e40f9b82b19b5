"""First names and their short forms, which tell a player from a town, a surname or a title.

They are only evidence: a list of nicknames has none of them, and is read all the same.
"""

from rooms.tournaments.lists.words import words_in

_SPANISH = """
    abel adela adolfo adrian adriana agustin agustina aida alba alberto alejandra alejandro alex alfonso
    alfredo alicia alvaro amalia amparo ana anabel andrea andres angel angela angeles angelines anselmo
    antonia antonio araceli armando arturo asun augusto aurelio aurora bea beatriz bego begona belen benito
    benjamin bernardo berta blanca blas borja bruno candela carla carlos carlota carmelo carmen carolina
    catalina cecilia celia cesar charo chelo chema chus clara claudia claudio concha conchi consuelo cris
    cristian cristina cristobal curro damian dani daniel daniela dario david diana diego dionisio dolores
    domingo edu eduardo elena elias elisa eloy elvira emilia emilio emma encarna enrique ernesto esperanza
    esteban ester esther eugenio eusebio eva ezequiel fatima faustino fede federico felipe felisa felix fer
    fermin fernando fidel florencio fran francisca francisco gabi gabriel gema gemma gerardo german gloria
    gonzalo goyo gregorio guille guillermo gustavo hector hugo ignacio ines inma irene isa isaac isabel isidro
    ismael ivan jacinto jaime javi javier jesus joaquin jordi jorge jose josefa josefina josema josemi juan
    juana juancar juanito juanjo juanlu juanma juanmi juanra julia julian julio justo kike lalo laura leo
    leticia lidia lola loli lorena lorenzo lourdes lucas lucia lucio luis luisa luismi luz ma mamen manoli
    manolo manu manuel manuela mar marcelino marcelo marcos marga margarita mari maria marian mariano maribel
    marina mario marisa marisol marta martin martina mateo matias matilde mercedes merche miguel milagros
    miriam moises moncho monica montse nacho nando natalia nati nerea nico nicolas nieves noe noelia nuria
    olga oscar pablo paco paloma paqui pascual patri patricia paula pedro pepa pepe pilar pili puri quique
    rafa rafael ramiro ramon raquel raul rebeca ricardo rita roberto rocio rodrigo roman rosa rosario ruben
    rufino salva salvador samuel sandra santi santiago santos sara saul sebas sebastian sergio silvia simon
    sito sofia sonia susana tere teo teodoro teresa tino tito tomas toni tono valentin vanesa vero veronica
    vicente victor victoria virginia yolanda
"""
_BASQUE = """
    agurtzane aimar ainara ainhoa aintzane aitor aitziber alaitz alazne amagoia amaia amaya ander andoni ane
    antton antxon arantxa arantza aritz arkaitz arrate asier benat bittor bixente edorta edurne eider ekain
    ekaitz endika eneko eneritz enaut esti estibaliz gaizka garazi garbine gari gorka gotzon haizea haritz
    ibai ibon idoia igor iker imanol inaki inigo inaxio ion irati iratxe iraia itsaso itxaso itziar izaro
    izaskun janire jasone joana joanes jokin jon jone joseba josetxo josu josune joxe joxean joxemari julen
    june kattalin kepa koldo lander leire leyre libe luken maddi maialen maider maitane maite mattin manex
    markel mertxe mikel mirari miren nagore nahia naia naiara naroa nekane oier oihan oihana olaia olatz
    pantxika pantxo patxi peio pello peru saioa txema txomin unai unax urko urtzi uxue xabi xabier xanti
    zigor zurine
"""
_FRENCH_AND_ENGLISH = """
    alain albert alice andre ann anna anne annie antoine arnaud baptiste ben benoit bernard bob brigitte
    camille catherine chantal charles chloe chris christian christine christophe claire claude denis didier
    dominique emily eric etienne fabien francis francois francoise frederic george georges gerard gilles
    guillaume guy harry helene henri herve isabelle jack jacqueline jacques james jane jean jeanne jerome joe
    john joseph julie julien kate laurent lea louis louise luc lucie marc marcel marie mark mary mathieu
    maurice maxime michael michel michele mike monique nathalie nicole olivier pascal patrick paul peter
    philippe pierre raymond remi rene richard robert roger sam sarah sebastien serge sophie stephane sue
    sylvie thierry thomas tom valerie vincent william xavier yves zoe
"""
_GIVEN_NAMES = frozenset(f"{_SPANISH} {_BASQUE} {_FRENCH_AND_ENGLISH}".split())


def is_a_person(text: str) -> bool:
    """Whether it starts with a first name, or with an initial and a surname."""
    first, *rest = words_in(text) or [""]
    return first in _GIVEN_NAMES or (len(first) == 1 and bool(rest) and text[1:2] == ".")


def starts_a_double_name(text: str) -> bool:
    return not {"jean", "marie", "anne", "jose", "maria", "mari"}.isdisjoint(words_in(text)[:1])


def share_of_people(texts: list[str]) -> float:
    return sum(map(is_a_person, texts)) / len(texts) if texts else 0
