"""Win chances, advice and reviews, from a small network that has learned by playing itself.

It runs in plain Python, with no optional dependency. It sees only a state, and so never the seed.
"""

from machikoro._findings import Advice, Mistake, Review
from machikoro.analysis.advice import advise, win_chances
from machikoro.analysis.evaluator import Evaluator
from machikoro.analysis.reviewing import review

__all__ = ["Advice", "Evaluator", "Mistake", "Review", "advise", "review", "win_chances"]
