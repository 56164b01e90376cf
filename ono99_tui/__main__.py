import sys

from ono99_tui.main import main

sys.exit(main())
