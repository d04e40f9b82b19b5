import ctypes
import sys


def give_back() -> None:
    """glibc keeps freed memory for its process, and NumPy's temporary arrays leave megabytes of it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
