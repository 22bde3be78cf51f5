"""A Markdown extension that turns the equations found by arithmatex into MathML.

It runs when the site is built, so that a reader's browser needs no script or font from
another host.
"""

import re
from html import unescape

from latex2mathml.converter import convert
from markdown import Extension
from markdown.postprocessors import Postprocessor

EQUATION = re.compile(r'<(span|div) class="arithmatex">\\[(\[](.*?)\\[)\]]</\1>', re.DOTALL)


def convert_to_mathml(latex, display="inline"):
    """Return `latex` as MathML. Raise ValueError if latex2mathml leaves some unconverted."""
    result = convert(latex, display=display)
    text = unescape(re.sub(r"<[^>]*>", "", result))
    if "\\" in text or "&" in text:
        raise ValueError(f"unknown macro, or an environment that prints its &, in: {latex}")
    # A sign after ( or = belongs to the number, and takes no space of its own.
    return re.sub(
        r"(&#x000(?:28|3D);</mo><mo)(>&#x0(?:2212|002B);)", r'\1 form="prefix"\2', result
    )


class Equations(Postprocessor):
    def run(self, text):
        def replace(match):
            tag, latex = match.groups()
            math = convert_to_mathml(
                unescape(latex).strip(), "block" if tag == "div" else "inline"
            )
            return f'<{tag} class="arithmatex">{math}</{tag}>'

        return EQUATION.sub(replace, text)


class MathML(Extension):
    def extendMarkdown(self, md):
        md.postprocessors.register(Equations(md), "mathml", 0)


def makeExtension(**options):
    return MathML(**options)
