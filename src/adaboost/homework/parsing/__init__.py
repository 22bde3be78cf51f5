"""Parsers for the numbers, lists and stumps that a student submits.

A text has exactly one reading under the grammar of docs/answer-syntax.md, or it raises
ParseError. No part of it is skipped as filler. Nothing in this package marks an answer.
"""
