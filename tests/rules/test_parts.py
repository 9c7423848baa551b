from typing import get_args

import attrs

from machikoro import effects
from machikoro.rules.parts import ConditionKey


def test_the_type_checker_knows_every_key_of_a_condition():
    assert get_args(ConditionKey) == tuple(attrs.fields_dict(effects.Condition))
