"""Tables and readers that the tests of displays share."""

from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

LONG = Path(__file__).with_name("long")
SVG = "{http://www.w3.org/2000/svg}"

#: Values that mean something to HTML, Graphviz, terminal markup, MathJax or format strings.
AWKWARD = ["<b>", '"', "[red]", "</script>", "\\N", "&amp;", "晴天", "a  b", "$5 {x} $6", "]]>"]


def awkward_rows():
    """Each awkward text as a column's name and as a value that stays in the concept."""
    good = {f"{text} column": text for text in AWKWARD}
    bad = dict.fromkeys(good, "other")
    return [{**good, "<i>": "<u>"}, {**bad, "<i>": "no"}]


def binary(rows, labels):
    """Rows of numbers, as a table of names."""
    return [
        {**{f"a{i}": f"v{cell}" for i, cell in enumerate(row)}, "y": "yes" if label else "no"}
        for row, label in zip(rows, labels, strict=True)
    ]


def haussler(n):
    """A table whose G has 2**n members."""
    rows = [[int(j // 2 != i) for j in range(2 * n)] for i in range(-1, n)]
    return binary(rows, [True] + [False] * n)


def texts(svg):
    """The lines of text in a picture, which must be well-formed."""
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


class Page(HTMLParser):
    """The text, element names and ids of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.ids = "", [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        if self.lasttag not in ("style", "script"):
            self.text += data
