import os

import pytest
from hypothesis import HealthCheck, settings

import machikoro as mk
from machikoro import display

settings.register_profile(
    "ci", max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("ci"), max_examples=3000, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "ci"))


@pytest.fixture(autouse=True)
def _docstring_imports(doctest_namespace):
    doctest_namespace.update(mk=mk, display=display)
