import io
import re
import sys

import pytest

from machikoro.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*argv, typed="", status=0):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(argv) == status
        out, err = capsys.readouterr()
        err = re.sub("machikoro: compiling .*\n", "", err)  # Said once, if numba is installed.
        assert err.count("\n") == (status == 2)
        return err or out

    return run
