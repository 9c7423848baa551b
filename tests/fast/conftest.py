import subprocess
import sys

FIRST_USES = (
    "fast.simulate('online', 2, 1); fast.Batch('online', 2, 1).look_ahead()",
    "fast.train('online', 2, turns=1); fast.Batch('online', 2, 1).bot_actions()",
)


def pytest_sessionstart(session):
    """Fill the cache before the workers start, or each would compile the same code."""
    if session.config.getoption("numprocesses", None):
        scripts = (f"from machikoro import fast; {use}" for use in FIRST_USES)
        processes = [subprocess.Popen([sys.executable, "-c", script]) for script in scripts]
        assert [process.wait() for process in processes] == [0, 0]
