"""Coursework: worksheets, the marking of calculations and of programs, and assignments.

`check_work` is in checker.py. Read tolerances.py first: it has the rules that give each status.
parsing/ and submission.py parse the answers, marking.py applies the rules to each round,
hypotheses.py follows ties, conventions.py infers the student's convention, and revisions.py
revises the complete marking. Then diagnosis/ finds the causes, and feedback.py reports them.
"""

from .assignment.grading import Grade
from .checker import Verdict, check_work
from .diagnosis.mistakes import Mistake
from .marks import Answer

__all__ = ["Answer", "Grade", "Mistake", "Verdict", "check_work"]
