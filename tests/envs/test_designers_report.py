import re
import subprocess
import sys

from tests.examples.test_scripts import EXAMPLES


def test_the_report_shows_that_dearer_ranches_win_less(tmp_path):
    command = [sys.executable, EXAMPLES / "designers_report.py"]
    rates = re.findall(r"wins (\d+)%", subprocess.check_output(command, cwd=tmp_path, text=True))
    assert int(rates[0]) > int(rates[3])
    assert (tmp_path / "ranch_report.png").read_bytes().startswith(b"\x89PNG")
