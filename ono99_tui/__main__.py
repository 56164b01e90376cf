import sys

from ono99_tui.cli import main

sys.exit(main())
