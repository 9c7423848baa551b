"""``python -m machikoro``."""

import sys

from machikoro.cli import main

if __name__ == "__main__":
    sys.exit(main())
