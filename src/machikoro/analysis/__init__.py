"""Win chances and advice, from a small network that has learned by playing against itself.

It runs in plain Python and needs no extra. It sees only a state, and so never the seed.
"""

from machikoro.analysis.advice import Advice, advise, win_chances
from machikoro.analysis.evaluator import Evaluator

__all__ = ["Advice", "Evaluator", "advise", "win_chances"]
