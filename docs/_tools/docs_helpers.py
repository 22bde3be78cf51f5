"""Functions that the pages call during the site build. Each returns text to print."""

import inspect
import io
import re
import tempfile
import warnings
from base64 import b64encode
from html import escape
from pathlib import Path

import matplotlib.pyplot as plt

plt.switch_backend("Agg")
warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")  # from plt.show()


def format_source(*functions):
    """Return a Markdown block with the source of `functions`, without their docstrings."""
    texts = [inspect.getsource(function) for function in functions]
    code = "\n\n".join(
        re.sub(r' *""".*?"""\n\n?', "", t, count=1, flags=re.DOTALL) for t in texts
    )
    path = inspect.getmodule(functions[0]).__name__.replace(".", "/")
    return f'```{{.python .no-copy title="{path}.py"}}\n{code}```'


def embed_image(description, mime_subtype, content):
    """Return HTML with `content` inlined, and close the figures, for the next example."""
    plt.close("all")
    data = f"data:image/{mime_subtype};base64,{b64encode(content).decode()}"
    return f'<div class="picture"><img alt="{escape(description)}" src="{data}"></div>'


def embed_figure(description):
    """Return HTML with the current figure inlined as SVG."""
    svg = io.BytesIO()
    plt.gcf().savefig(svg, format="svg", bbox_inches="tight")
    return embed_image(description, "svg+xml", svg.getvalue())


def embed_animation(animation, description):
    """Return HTML with `animation` inlined as a GIF, which needs no script or other host."""
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "animation.gif")
        animation.save(path, writer="pillow", dpi=90)
        return embed_image(description, "gif", path.read_bytes())
