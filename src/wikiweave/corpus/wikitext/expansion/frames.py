"""The arguments of one call, each expanded when it is first asked for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from wikiweave.corpus.wikitext.expansion.pages import PageName
from wikiweave.corpus.wikitext.expansion.tree import Argument, Tree
from wikiweave.corpus.wikitext.expansion.unknown import HOLE, SPACE
from wikiweave.corpus.wikitext.marks import GAP

if TYPE_CHECKING:
    from wikiweave.corpus.wikitext.expansion.expander import Expander


class Frame(Mapping[str, str]):
    """An article's own frame has no `caller`. Positional arguments are named "1", "2" and so on."""

    __slots__ = ("_expander", "_values", "_written", "caller", "depth", "name")

    def __init__(
        self,
        expander: "Expander",
        name: PageName | None = None,
        arguments: Sequence[Argument] = (),
        caller: "Frame | None" = None,
    ) -> None:
        self._expander, self.name, self.caller = expander, name, caller
        self.depth: int = caller.depth + 1 if caller is not None else 0
        self._written: dict[str, Argument] = {}
        self._values: dict[str, str] = {}
        position = 0
        for argument in arguments:
            if argument.name is None:
                position += 1
                self._written[str(position)] = argument
            else:
                self._written[self._expanded(argument.name).strip(SPACE)] = argument

    def value(self, name: str) -> str | None:
        """Only a named argument is trimmed."""
        if (text := self._values.get(name)) is None and (argument := self._written.get(name)):
            text = self._expanded(argument.value)
            self._values[name] = text = text if argument.name is None else text.strip(SPACE)
        return text

    def is_inside(self, name: PageName) -> bool:
        frame: Frame | None = self
        while frame is not None and frame.name != name:
            frame = frame.caller
        return frame is not None

    def __getitem__(self, name: str) -> str:
        """Trimmed, as a rule wants it."""
        if (text := self.value(name)) is None:
            raise KeyError(name)
        return text.strip().replace(HOLE, GAP)

    def __contains__(self, name: object) -> bool:
        return name in self._written

    def __iter__(self) -> Iterator[str]:
        return iter(self._written)

    def __len__(self) -> int:
        return len(self._written)

    def _expanded(self, tree: Tree) -> str:
        if isinstance(tree, str):
            return tree
        assert self.caller is not None
        return self._expander.expand(tree, self.caller)


class FunctionCall:
    """The text after a function's colon is its `first` argument, and is expanded already."""

    __slots__ = ("arguments", "expander", "first", "frame")

    def __init__(
        self, expander: "Expander", first: str, arguments: Sequence[Argument], frame: Frame
    ) -> None:
        self.expander, self.first, self.arguments, self.frame = expander, first, arguments, frame

    def text(self, place: int) -> str:
        """The argument at this place after the first, or nothing."""
        return self.expanded(self.arguments[place].whole) if place < len(self.arguments) else ""

    def expanded(self, tree: Tree) -> str:
        return self.expander.expand(tree, self.frame).strip(SPACE)
