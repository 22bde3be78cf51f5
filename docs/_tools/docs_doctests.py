"""A Griffe extension that shows each doctest in the reference as a script and its output."""

from docs_examples import convert_doctests
from griffe import Extension


class DoctestExamples(Extension):
    def on_module_members(self, *, mod, **_):
        queue = [mod]  # The loop appends the members of each class.
        for obj in queue:
            queue += (m for m in obj.members.values() if not m.is_alias and not m.is_module)
            if obj.docstring:
                obj.docstring.value = convert_doctests(
                    obj.docstring.value, mod.path, mod.members
                )
