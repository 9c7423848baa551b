"""The page for PyPI is true there, and the README is true here."""

import email
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import machikoro as mk

ROOT = Path(__file__).parents[1]
LIMITS = (
    "- It is not on PyPI yet.\n",
    "- The docs are not hosted. The `nox` command builds them into `docs/_build/html`.\n",
)


def page(folder, urls=""):
    """Build a wheel from the README and the project's settings, and return its description."""
    for name in ("LICENSE", "hatch_build.py", "src/machikoro/__init__.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    # The first upload takes these lines out of the README, and the tests must pass after it too.
    readme = (ROOT / "README.md").read_text("utf-8")
    missing = "".join(line for line in LIMITS if line not in readme)
    (folder / "README.md").write_text(readme + missing, "utf-8")
    settings = (ROOT / "pyproject.toml").read_text("utf-8")
    settings = re.sub(r"^\[project\.urls\]\n(.+\n)*", "", settings, flags=re.MULTILINE)
    (folder / "pyproject.toml").write_text(f"{settings}\n[project.urls]\n{urls}", "utf-8")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=folder, check=True
    )
    with zipfile.ZipFile(next(folder.glob("dist/*.whl"))) as wheel:
        metadata = wheel.read(f"machikoro-{mk.__version__}.dist-info/METADATA").decode()
    return email.message_from_string(metadata).get_payload()


def addresses(text):
    return re.findall(r"\]\(([^)]+)\)", re.sub("```.*?```", "", text, flags=re.DOTALL))


def test_the_page_installs_from_pypi_and_has_no_address_that_would_break(tmp_path):
    text = page(tmp_path)
    assert text.count("pip install machikoro ") == 2
    assert not re.search(r"pip install \.|not on PyPI|In a clone, with|\.png", text)
    assert (addresses(text), "docs are not hosted" in text) == ([], True)


@pytest.mark.parametrize("label", ["Repository", "Source"])
def test_a_repository_gives_the_page_real_links_and_pictures(tmp_path, label):
    home, tag = "https://code.example/koro/machikoro", f"v{mk.__version__}"
    text = page(tmp_path, f'{label} = "{home}.git"\nDocumentation = "https://docs.example"')
    assert addresses(text) == [
        f"{home}/{'raw' if path.endswith('.png') else 'blob'}/{tag}/{path}"
        for path in addresses((ROOT / "README.md").read_text("utf-8"))
    ]
    assert f"]({home}/raw/{tag}/docs/pictures/browser_table.png)" in text
    assert "not hosted" not in text
