"""A problem's menus laid out for the search for G."""

from __future__ import annotations

from pyvs.engines.protocol import Menu, Problem

#: For each bit of a byte, a table that translates the byte to that bit's digit.
_DIGIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class Forest:
    """The entries other than the tops, as nodes numbered in preorder.

    Each entry hangs from its last parent alone. So it is reached by one path, and a subtree is a
    run of numbers. The other parents count only in `needs`.
    """

    def __init__(self, problem: Problem) -> None:
        self.negatives = problem.negatives
        #: For each node: its menu, its entry there, and the first node after its subtree.
        self.menu: list[int] = []
        self.entry: list[int] = []
        self.end: list[int] = []
        self.excludes: list[int] = []
        #: For each node, a bitset for each parent. The low half has the negatives that the node
        #: excludes and the parent does not; the high half, those that a descendant would add.
        self.needs: list[list[int]] = []
        self._starts = [0]
        self._row_bytes = (problem.negatives + 7) // 8
        self._gains = bytearray()
        self._steps: dict[int, int] = {}
        for m, menu in enumerate(problem.menus):
            self._plant(m, menu)
            self._starts.append(len(self.entry))

    def steps(self, negative: int) -> int:
        """The nodes that exclude a negative while the node they hang from does not."""
        if (nodes := self._steps.get(negative)) is None:
            digits = self._gains[negative >> 3 :: self._row_bytes].translate(_DIGIT[negative & 7])
            nodes = self._steps[negative] = int(digits[::-1] or b"0", 2)
        return nodes

    def nodes_of(self, m: int) -> int:
        """The nodes of a menu."""
        return (1 << self._starts[m + 1]) - (1 << self._starts[m])

    def choice(self, chosen: dict[int, int]) -> list[int]:
        """An entry for each menu, given the node of each that is not at its top."""
        row = [0] * (len(self._starts) - 1)
        for m, node in chosen.items():
            row[m] = self.entry[node]
        return row

    def _plant(self, m: int, menu: Menu) -> None:
        excludes, parents, weights = menu
        children: list[list[int]] = [[] for _ in excludes]
        sizes, reach = [1] * len(excludes), list(excludes)
        for entry in range(len(excludes) - 1, 0, -1):
            parent = max(parents[entry])
            children[parent].append(entry)
            sizes[parent] += sizes[entry]
            reach[parent] |= reach[entry]
        pending = children[0]
        while pending:
            entry = pending.pop()
            pending += children[entry]
            own = excludes[entry]
            later = (reach[entry] ^ own) << self.negatives
            self.end.append(len(self.entry) + sizes[entry])
            self.menu.append(m)
            self.entry.append(entry)
            self.excludes.append(own)
            self.needs.append(
                [own ^ excludes[p] | later for p in parents[entry]] if weights[entry] else [later]
            )
            self._gains += (own ^ excludes[max(parents[entry])]).to_bytes(self._row_bytes, "little")
