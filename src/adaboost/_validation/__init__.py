"""Input validation shared by the models and the learners.

`tables.py` converts a dataset to a `Table`, using `columns.py`, `text.py` and `categories.py`.
`new_categories.py` has the checks and the warning for categories that are new at predict time.
Code that receives a `Table` does not validate its cells again. `labels.py` validates labels,
`values.py` validates lists, numbers and parameters, and `learners.py` validates user-defined
learners.

An input that only one function takes is validated next to that function: a parameter grid in
`selection.py`, a student's answers in `homework/`. The scikit-learn adapter leaves numeric
arrays to scikit-learn's validation.
"""
