from msgspec import Struct


class Finding(Struct, frozen=True, omit_defaults=True):
    ok: bool
    #: What was found and, if it is wrong, how to mend it.
    detail: str
    #: False if another fault kept it from being tried.
    checked: bool = True


def fine(detail: str) -> Finding:
    return Finding(True, detail)


def fault(what: str, remedy: str) -> Finding:
    return Finding(False, f"{what} {remedy}")


def waiting_for(other: str) -> Finding:
    return Finding(False, f"Not checked: mend the {other} first.", checked=False)
