"""Problems and lessons as the text of Prolog terms. They hold only integers."""

from collections.abc import Iterable

from pyvs.engines.protocol import Example, Flat, Graph, Lesson, Menu, Problem, Span

# Prolog takes quadratic time to read an integer.
_PIECE_BITS = 2048


def problem(problem: Problem) -> str:
    """`problem(Menus, Negatives)`."""
    return f"problem({_list(map(_menu, problem.menus))},{problem.negatives:d})"


def lesson(lesson: Lesson) -> str:
    """`lesson(Attributes, Examples)`."""
    attributes, examples = map(_attribute, lesson.attributes), map(_example, lesson.examples)
    return f"lesson({_list(attributes)},{_list(examples)})"


def weightings(weightings: Iterable[Iterable[Iterable[int]]]) -> str:
    """A list of weightings."""
    return _list(map(_rows, weightings))


def bound(limit: float | None) -> str:
    """A number, or `inf` for no bound."""
    return "inf" if limit is None else f"{limit:f}".removesuffix(".000000")


def _menu(menu: Menu) -> str:
    excludes = _list(map(_bitset, menu.excludes))
    return f"menu({excludes},{_rows(menu.parents)},{_list(map(hex, menu.weights))})"


def _bitset(bits: int) -> str:
    if bits.bit_length() <= _PIECE_BITS:
        return hex(bits)
    half = bits.bit_length() // 2
    return f"({_bitset(bits >> half)}<<{half}\\/{_bitset(bits & ((1 << half) - 1))})"


def _attribute(attribute: Flat | Graph | Span) -> str:
    match attribute:
        case Flat(size):
            return f"flat({size:d})"
        case Graph(parents):
            return f"graph({_rows(parents)})"
        case Span(low, high):
            return f"span({low:d},{high:d})"


def _example(example: Example) -> str:
    values = _list(map(str, example.values)).replace("None", "missing")
    return ("+" if example.positive else "-") + values


def _rows(rows: Iterable[Iterable[int]]) -> str:
    return _list([f"[{','.join(map(hex, row))}]" for row in rows])


def _list(items: Iterable[str]) -> str:
    return f"[{','.join(items)}]"
