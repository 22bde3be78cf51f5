"""The blocks and formulas of a report, and a renderer for each output format.

Read blocks.py and formulas.py first. plain_text.py, html.py, markdown.py and latex.py each
render a block in one format. The latex_*.py modules escape characters, estimate widths and
lay out tables. predictors.py formats a split, a stump or a tree.
"""
