"""Pickles that later releases can open."""

from typing import Any, NoReturn

# Raise this when a state changes its meaning, and go on reading the earlier ones.
VERSION = 1


class Pickled:
    """Its state is a version and the arguments of its constructor."""

    __slots__ = ()

    def _arguments(self) -> dict[str, Any]:
        return dict(vars(self))

    def _restore(self, arguments: dict[str, Any]) -> None:
        type(self).__init__(self, **arguments)

    def __getstate__(self) -> dict[str, Any]:
        return {"version": VERSION, **self._arguments()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        arguments = dict(state)
        version = arguments.pop("version", None)
        if version != VERSION:
            raise ValueError(
                f"this {type(self).__name__} was pickled with state version {version!r}, "
                f"and this release of frusta reads only version {VERSION}"
            )
        self._restore(arguments)


class NotPickled:
    __slots__ = ()

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be pickled: make it again from its arrays")
