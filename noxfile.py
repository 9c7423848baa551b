"""Every check and measurement. ``nox`` runs the default ones, and ``nox --list`` shows all."""

import doctest
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

import nox

nox.needs_version = ">=2025.10.14"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = True

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
TEST, LINT, DOCS = (nox.project.dependency_groups(PROJECT, g) for g in ("test", "lint", "docs"))
PYTHONS = nox.project.python_versions(PROJECT)
PYTEST = ("python", "-m", "pytest", "-q")
IN_PARALLEL = ("-n", "auto", "--dist", "worksteal")
CORE_TESTS = ("tests/engine", "tests/rules", "tests/saves", "tests/test_game.py")

SPHINX = ("sphinx-build", "-q", "-E", "-W", "-b")

# The examples on these pages wait for the compiler, so they run with the tests that do.
COMPILING_PAGES = [
    ROOT / "docs" / f"{page}.rst"
    for page in ("analysis", "bots", "environments", "balance", "api/bots", "api/fast")
]

TYPED_PAGES = (ROOT / "README.md", ROOT / "docs" / "tutorial.rst")
TYPED_EXAMPLES = ("own_game", "test_own_game", "check_your_engine")

# What each extra has to be enough for.
EXTRAS = {
    "fast": "from machikoro import fast; fast.Batch('base', 2, 1).state(0)",
    "rl": "from machikoro import envs; envs.pettingzoo_env(); envs.gymnasium_env().reset()",
    "openspiel": "from machikoro import envs; envs.openspiel_game().new_initial_state()",
    "testing": "from machikoro import testing; testing.states().validate()",
}

# The tests that call the whole public API, or need files from outside the package.
SDIST_TESTS = ("README.md", "tests/release", "tests/test_package.py", "tests/examples")

# Between them, these play every ruleset and compare the results with recorded ones.
PYODIDE_TESTS = ("README.md", "tests/release", "tests/engine/test_recorded_games.py")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style and layers."""
    session.install("-e", ".", *LINT)
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports", "--no-cache")


@nox.session
def types(session: nox.Session) -> None:
    """Check the source with strict mypy, and the examples that a newcomer pastes first."""
    session.install("-e", ".[rl,testing]", "mypy")
    session.run("mypy")
    scripts = {page: Path(session.create_tmp(), f"{page.stem}.py") for page in TYPED_PAGES}
    for page, script in scripts.items():
        examples = doctest.DocTestParser().get_examples(page.read_text("utf-8"))
        script.write_text("".join(example.source for example in examples), "utf-8")
    session.run("mypy", *scripts.values(), *(f"examples/{name}.py" for name in TYPED_EXAMPLES))


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests that need no extra."""
    session.install("-e", ".", *TEST)
    session.run(*PYTEST, *(session.posargs or IN_PARALLEL))


@nox.session
def docs(session: nox.Session) -> None:
    """Build the manual with warnings as errors, and run the examples that do not compile."""
    session.install("-e", ".[fast,rl,testing]", *DOCS)
    session.run(*SPHINX, "html", "docs", "docs/_build/html")
    pages = sorted(set(ROOT.glob("docs/**/*.rst")) - set(COMPILING_PAGES))
    session.run(*SPHINX, "doctest", "docs", "docs/_build/doctest", *pages)


@nox.session(default=False)
def fast(session: nox.Session) -> None:
    """Test the compiled engine, and run the manual's examples that use it."""
    session.install("-e", ".[fast,rl]", *TEST, *DOCS)
    session.run(*PYTEST, *IN_PARALLEL, "tests/fast", *session.posargs)
    session.run(*SPHINX, "doctest", "docs", "docs/_build/doctest", *COMPILING_PAGES)


@nox.session(default=False)
def envs(session: nox.Session) -> None:
    """Test against PettingZoo, Gymnasium, OpenSpiel, Dask and Matplotlib."""
    session.install("-e", ".[rl,openspiel]", *TEST, "dask[distributed]", "matplotlib")
    session.run(*PYTEST, *IN_PARALLEL, "tests/envs", *session.posargs)


@nox.session(default=False)
def browser(session: nox.Session) -> None:
    """Play the browser table, and measure the pictures, in Chromium."""
    session.install("-e", ".", *TEST, "playwright")
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        if shutil.which("apt-get") and os.geteuid() == 0:
            session.run("apt-get", "update", "-qq", external=True)
            session.run(
                "apt-get", "install", "-qqy", "chromium", "fonts-dejavu-core", external=True
            )
        else:
            session.run("playwright", "install", "chromium")
    session.run(*PYTEST, *IN_PARALLEL, "tests/browser", *session.posargs)


@nox.session(default=False)
def telegram(session: nox.Session) -> None:
    """Play the Telegram bot against a fake Bot API on 127.0.0.1."""
    session.install("-e", ".", *TEST, *nox.project.dependency_groups(PROJECT, "telegram"))
    has_font = any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"))
    if not has_font and shutil.which("apt-get") and os.geteuid() == 0:
        session.run("apt-get", "update", "-qq", external=True)
        session.run("apt-get", "install", "-qqy", "fonts-dejavu-core", external=True)
    session.run(*PYTEST, *IN_PARALLEL, "tests/telegram", *session.posargs)


@nox.session(default=False, python=PYTHONS[1:])
def newer(session: nox.Session) -> None:
    """Run the tests on each later Python. On the newest, hold the core's branch coverage too."""
    session.install(".", *TEST, "pytest-cov")
    # Older Pythons take twice as long when they measure it.
    coverage = ["--cov"] if session.python == PYTHONS[-1] and not session.posargs else []
    session.run(*PYTEST, *IN_PARALLEL, *coverage, *session.posargs)


@nox.session(default=False, venv_backend="uv")
def oldest_core(session: nox.Session) -> None:
    """Test the core and the strategies on the lowest versions that are allowed for them."""
    session.install("--resolution", "lowest-direct", "-e", ".[testing]", *TEST)
    session.run(*PYTEST, *IN_PARALLEL, *CORE_TESTS, "tests/test_testing.py")


@nox.session(default=False, venv_backend="uv")
def oldest(session: nox.Session) -> None:
    """Run the tests on the lowest version that is allowed of every dependency and extra."""
    extras = ",".join(PROJECT["project"]["optional-dependencies"])
    session.install("--resolution", "lowest-direct", "-e", f".[{extras}]", *TEST)
    session.install("dask[distributed]", "matplotlib", "-c", _installed(session))
    for folder in session.posargs or ("tests", "tests/envs", "tests/fast"):
        session.run(*PYTEST, *IN_PARALLEL, folder)


def _installed(session: nox.Session) -> str:
    """Return a file of constraints that keep what a session has installed."""
    pins = session.run("uv", "pip", "freeze", "-q", "--exclude-editable", silent=True)
    (file := Path(session.create_tmp(), "pins.txt")).write_text(str(pins), "utf-8")
    return str(file)


@nox.session(default=False)
def pyodide(session: nox.Session) -> None:
    """Run the core in Pyodide, the Python for browsers, from its npm package. Needs Node.js."""
    session.install("uv")
    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        packages = str(Path(folder, "packages"))
        session.run("uv", "pip", "install", "-q", "--target", packages, str(ROOT), "pytest>=8")
        session.run("npm", "install", "--silent", "--prefix", ".", "pyodide", external=True)
        session.run(
            *("node", shutil.copy(ROOT / "tools" / "pyodide.mjs", "."), packages, str(ROOT)),
            # The conftest only sets up Hypothesis, which these tests do not use.
            *("-q", "--noconftest", "--capture=sys", "-p", "no:cacheprovider"),
            # One test gives a match a pool of threads, and Pyodide has no threads.
            *("-k", "not bots_and_matches"),
            *("-p", "no:faulthandler", *(session.posargs or PYODIDE_TESTS)),
            external=True,
        )


@nox.session(default=False, python=False)
def workflows(session: nox.Session) -> None:
    """Check the GitHub workflows with actionlint, which must be on the PATH."""
    session.run("actionlint", *map(str, ROOT.glob(".github/workflows/*.yml")))


@nox.session(default=False)
def package(session: nox.Session) -> None:
    """Build the wheel and the sdist, and try them as users would, outside the checkout.

    Arguments name the tests to run from the sdist, on the oldest dependencies; ``tests`` is all.
    """
    session.install("build", "twine", "readme-renderer[md]", "uv")
    shutil.rmtree(ROOT / "dist", ignore_errors=True)
    session.run("python", "-m", "build", "--installer", "uv", silent=True)
    (wheel,), (sdist,) = ROOT.glob("dist/*.whl"), ROOT.glob("dist/*.tar.gz")
    session.run("twine", "check", "--strict", str(wheel), str(sdist))
    _check_description(session, wheel)

    def clean_python(*requirements: str) -> str:
        session.run("uv", "venv", "-q", "--clear", "--python", sys.executable, "env")
        python = str(Path("env", "Scripts" if os.name == "nt" else "bin", "python").absolute())
        session.run("uv", "pip", "install", "-q", "--python", python, *requirements)
        return python

    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        # What git holds must be enough too. A git URL would fail in CI's shallow checkout.
        tracked = str(Path("tracked.tar.gz").absolute())
        archive = ("archive", "--prefix=machikoro/", "-o", tracked, "HEAD")
        session.run("git", "-C", str(ROOT), *archive, external=True)
        for source in (str(wheel), tracked):
            python = clean_python(source)
            session.run(
                str(Path(python).with_name("machikoro")), "demo", external=True, silent=True
            )
            session.run(python, "-m", "doctest", str(ROOT / "README.md"), external=True)
        for extra, use in EXTRAS.items():
            session.run(clean_python(f"{wheel}[{extra}]"), "-c", use, external=True)

        program = shutil.copy(ROOT / "tests" / "typed_program.py", ".")
        python = clean_python(str(wheel), "mypy", "pyright[nodejs]")
        session.run(python, "-m", "mypy", "--strict", "--disallow-any-expr", program, external=True)
        session.run(python, "-m", "pyright", "--pythonpath", python, program, external=True)

        oldest = (each.replace(">=", "==") for each in PROJECT["project"]["dependencies"])
        python = clean_python(str(sdist), *oldest, *TEST)
        with tarfile.open(sdist) as files:
            files.extractall(filter="data")
        with session.chdir(sdist.name.removesuffix(".tar.gz")):
            session.run(python, *PYTEST[1:], "--collect-only", external=True, silent=True)
            chosen = session.posargs or SDIST_TESTS
            session.run(python, *PYTEST[1:], "-n", "auto", *chosen, external=True)


def _check_description(session: nox.Session, wheel: Path) -> None:
    """Render a wheel's description as PyPI does, and refuse links and pictures that would break."""
    with zipfile.ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith(".dist-info/METADATA"))
        _, _, description = archive.read(name).partition(b"\n\n")
    source, page = (Path(session.create_tmp(), f"description.{kind}") for kind in ("md", "html"))
    source.write_bytes(description)
    session.run("python", "-X", "utf8", "-m", "readme_renderer", str(source), "-o", str(page))
    if broken := re.findall(r'(?:href|src)="(?!https?://|#)([^"]*)"', page.read_text("utf-8")):
        session.error(f"PyPI cannot follow these addresses in the README: {', '.join(broken)}")


@nox.session(default=False)
def benchmark(session: nox.Session) -> None:
    """Time both engines beside mk2lib."""
    session.install("-e", ".[fast]", "mk2lib==1.1.2")
    session.run("python", "benchmarks/speed.py")


@nox.session(default=False)
def pictures(session: nox.Session) -> None:
    """Draw the manual's pictures again. It needs Chromium, as ``browser`` does."""
    session.install("-e", ".", "playwright", "pillow")
    session.run("python", "-m", "tools.pictures")


@nox.session(default=False)
def weights(session: nox.Session) -> None:
    """Train the bundled evaluators again, which takes about three hours of processor time."""
    session.install("-e", ".[fast]")
    session.run("python", "tools/train_evaluators.py", *session.posargs)


@nox.session(default=False)
def strength(session: nox.Session) -> None:
    """Measure how often the bots win, and the error of advice."""
    session.install("-e", ".[fast]")
    session.run("python", "benchmarks/strength.py", *session.posargs)


@nox.session(default=False)
def strategies(session: nox.Session) -> None:
    """Measure how many wrong rules the engine checker and the Hypothesis strategies find."""
    session.install("-e", ".", *TEST)
    session.run("python", "-m", "benchmarks.strategies")


@nox.session(default=False)
def lockstep(session: nox.Session) -> None:
    """Compare the two engines over ten million steps."""
    session.install("-e", ".[fast]", *TEST)
    session.run("python", "-m", "tests.fast.lockstep", *(session.posargs or ["10000000"]))


@nox.session(default=False)
@nox.parametrize("parser", ["actions", "rules", "saves", "states"])
def fuzz(session: nox.Session, parser: str) -> None:
    """Fuzz one parser with Atheris for ten minutes."""
    session.install("-e", ".", "atheris")
    session.run("python", "tools/fuzz.py", parser, "-max_total_time=600", *session.posargs)


@nox.session(default=False)
def mutation(session: nox.Session) -> None:
    """Count the mutants of the engine and the loader that the tests kill, and show the rest."""
    # The plugin calls mutmut's generator, which is not a stable interface.
    session.install("-e", ".", *TEST, "mutmut==3.10.0")
    session.run(
        *(*PYTEST, "-s", "--assert=plain", "-p", "tools.mutation"),
        *("tests/engine", "tests/rules", "--ignore=tests/engine/test_properties.py"),
        *("-m", "not hypothesis", "-k", "not (another_process or process_pool or memory)"),
        *("--mutate", *session.posargs),
    )
