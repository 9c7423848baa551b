"""Today's API serves every caller of the released one, which is frozen in ``data/release/api``.

Other tests hold the snapshots in ``data/api`` to the code, so comparing with those needs no extra.
"""

import pytest

from tests import surface
from tests.release.compatibility import broken
from tests.release.program import DATA

RELEASED_PARTS = [
    "",
    ".effects",
    ".display",
    ".odds",
    ".bots",
    ".arena",
    ".testing",
    ".fast",
    ".envs",
]


@pytest.mark.parametrize("part", RELEASED_PARTS)
def test_nothing_that_was_released_is_gone_or_changed(part):
    released = (DATA / "api" / f"machikoro{part}.txt").read_text().splitlines()
    assert broken(released, surface.recorded(part)) == []


CALL = "f(a: Sequence[int], b: int | str = 1, *, c: bool = False) -> int | None"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CALL, CALL.replace("False", "False, d: int = 0")),
        (CALL, CALL.replace("*", "d: int = 0, *")),
        (CALL, CALL.replace("*, ", "")),
        (CALL, CALL.replace("Sequence[int]", "Iterable[int | str] | None = None")),
        (CALL, CALL.replace("int | None", "int")),
        (CALL, f"f(a: str) -> str\n{CALL.replace('bool', 'object')}"),
        ("class A(x: int)", "class A(x: int, y: int = 0)\nA.y: int"),
        ("A.x: int | None", "A.x: int"),
        ("f() -> dict[str, object]", "f() -> dict[str, Any]"),
        ("type Act = A | B", "type Act = A | B | C"),
    ],
)
def test_an_api_may_grow(old, new):
    assert broken([old], new.splitlines()) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (CALL, CALL.replace("f(", "g(")),
        (CALL, CALL.replace("b:", "z:")),
        (CALL, CALL.replace("b:", "d: int = 0, b:")),
        (CALL, CALL.replace("b:", "*, b:").replace("*, c", "c")),
        (CALL, CALL.replace("b:", "/, b:")),
        (CALL, CALL.replace("False", "False, d: int")),
        (CALL, CALL.replace("False", "True")),
        (CALL, CALL.replace(" = False", "")),
        (CALL, CALL.replace("int | str", "int")),
        (CALL, CALL.replace("Sequence", "list")),
        (CALL, CALL.replace("[int]", "[str]")),
        (CALL, CALL.replace("int | None", "int | str | None")),
        ("f(**changes: object) -> int", "f() -> int"),
        ("class A(x: int, y: int)", "class A(y: int, x: int)"),
        ("class A(x: int)", "class A"),
        ("f() -> dict[str, Any]", "f() -> dict[str, object]"),
        ("f() -> dict[str, int]", "f() -> dict[str, Any]"),
        ("f() -> dict[str, object]", "f() -> dict[str, int]"),
        ("f() -> dict[str, object]", "f() -> Mapping[str, Any]"),
        ("f(a: dict[str, Any]) -> int", "f(a: dict[str, object]) -> int"),
        ("A.x: int", "A.x: int | None"),
        ("A.x: tuple[int, ...]", "A.x: list[int]"),
        ("A.x: int", "A.x(self) -> int"),
        ("A is a B", "A is a C"),
        ("A unpacks as x, y", "A unpacks as x, y, z"),
        ("Color.RED = 'red'", "Color.RED = 'RED'"),
        ("type Act = A | B", "type Act = A | C"),
    ],
)
def test_an_api_may_not_shrink_or_change(old, new):
    assert broken([old], [new]) == [old]
