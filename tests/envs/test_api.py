from tests import surface


def test_the_public_api_is_as_recorded():
    assert surface.describe(".envs") == surface.recorded(".envs")
