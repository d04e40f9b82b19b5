#!/usr/bin/env python
from mus_site.cli import manage

if __name__ == "__main__":
    manage()
