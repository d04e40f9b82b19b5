"""What a new room's code must not spell. Words that its alphabet cannot write are left out."""

import re

_WORDS = {
    "es": "CACA CAGA CAGUE CERDA CHUPA ETA FACHA GUARRA HDP MAMADA MARICA MIERDA MRD MUERE MUERTE NEGRA PAJA "
    "PENE PERRA PTA PUTA PUTE PUTI PUTX RAMERA TETA",
    "en": "ARYAN CHINK CNT CRAP CUM CUNT DAMN DCK DICK DYKE FAG FART FCK FUC FUHRER FUX GAY JAP JEW KIKE KKK "
    "NGGR NGR NIGA NIGG NIGR PAKI PHUC PRICK QUEER RAPE REICH TARD TIT TRANNY TURD TWAT WANK WTF XXX",
    "eu": "KAKA MARIKA PIXA TITI TXAKUR TXUPA",
    "fr": "CATIN CHATTE CHIER FDP GARCE MERD NEGRE NIK NIQ NTM PEDE PINE PUTE TEPU",
}
#: What can be read for each letter.
_READ_AS = {"A": "A4", "C": "CKQ", "E": "E3", "G": "G69", "I": "Y", "K": "KQ", "T": "T7"}

_ANY_WORD = re.compile(
    "|".join(
        "".join(f"[{_READ_AS.get(letter, letter)}]" for letter in word)
        for words in _WORDS.values()
        for word in words.split()
    )
)


def is_offensive(code: str) -> bool:
    return _ANY_WORD.search(code) is not None
