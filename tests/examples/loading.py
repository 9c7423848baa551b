"""The examples are scripts, not a package, so each is imported from its own folder."""

import importlib
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def load(script):
    path = EXAMPLES / script
    sys.path.insert(0, str(path.parent))
    try:
        return importlib.import_module(path.stem)
    finally:
        sys.path.remove(str(path.parent))


@contextmanager
def table_server(new_game):
    """Run the browser table on a free port, with games of the test's making."""
    hall = load("browser_table/seating.py").Hall(new_game)
    with load("browser_table/server.py").TableServer(0, hall) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
