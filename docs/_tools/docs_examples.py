"""Examples as a reader gets them: a block of code to copy, and a block with what it prints."""

import ast
import builtins
import doctest
import re

import adaboost

OUTPUT_FENCE = "```{.text .no-copy}"
EXAMPLE_PATTERN = re.compile(
    rf"^```python([^\n]*)\n(.*?)^```\n(?:\n{re.escape(OUTPUT_FENCE)}\n(.*?)^```$)?", re.M | re.S
)
DOCTEST_PATTERN = re.compile(r"^>>>.*(?:\n.+)*", re.M)


def iter_examples(page):
    """Yield (code, output) for each example in the Markdown `page`.

    The output is None where the site's build runs the example, and shows its result.
    """
    for options, code, output in EXAMPLE_PATTERN.findall(page):
        if not options:
            yield code, output
        elif 'source="above"' in options:
            yield re.sub(r".*# markdown-exec: hide\n", "", code), None


def convert_to_script(example):
    """Return the doctest statement `example` as code that prints what the prompt shows."""
    source = example.source.replace("  # doctest: +SKIP", "")
    [statement] = ast.parse(source).body
    if not example.want or not isinstance(statement, ast.Expr) or source.startswith("print("):
        if hasattr(statement, "body"):  # At a prompt, an empty line must end a block.
            return source + "\n"
        return source
    value = ast.get_source_segment(source, statement)
    argument = f"({value})" if isinstance(statement.value, ast.Tuple) else value
    needs_repr = example.want.startswith(("'", '"', "<", "array("))
    return source.replace(
        value, f"print(repr({argument}))" if needs_repr else f"print({argument})"
    )


def format_imports(code, module, module_names):
    """Return import statements for the `module_names` of `module` that `code` uses."""
    nodes = list(ast.walk(ast.parse(code)))
    used = {node.id for node in nodes if isinstance(node, ast.Name)} - set(dir(builtins))
    used -= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    public_path = ".".join(module.split(".")[:2])  # such as adaboost.sklearn
    return "".join(
        f"from {'adaboost' if name in adaboost.__all__ else public_path} import {name}\n"
        for name in sorted(used & set(module_names))
    )


def convert_doctests(docstring, module, module_names):
    """Return `docstring` with each doctest replaced by a self-contained Markdown example."""

    def convert_match(match):
        parts = doctest.DocTestParser().get_examples(match[0])
        code = "".join(map(convert_to_script, parts)).rstrip()
        output = "".join(part.want for part in parts).replace("<BLANKLINE>", "")
        block = f"```python\n{format_imports(code, module, module_names)}{code}\n```"
        return f"{block}\n\n{OUTPUT_FENCE}\n{output}```" if output else block

    return DOCTEST_PATTERN.sub(convert_match, docstring)
