import sys

from pcadesk.cli import main

if __name__ == "__main__":
    sys.exit(main())
