"""Worked solutions in each textbook's notation, and the `Report` class that displays them.

solution.py builds a worked solution from a fitted ensemble, and steps.py computes each of its
rounds. books.py and convention.py define the notations.
"""
