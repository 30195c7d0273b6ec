"""The names that things have in generated code. None of them is made from an author's text."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local, Routine, Variable
from rulekeep_dsl.typed.types import Field, Kind

_PREFIXES = ((Routine, "r"), (Field, "f"), (Kind, "C"), (Variable, "g"), (Local, "v"))


@dataclass
class Names:
    """Gives each symbol and constant its name."""

    of_symbols: dict[Any, str] = field(default_factory=dict)
    constants: dict[str, t.Value] = field(default_factory=dict)
    """Values that are no literals. A machine binds them, with a record in place of each entry."""
    _by_identity: dict[int, str] = field(default_factory=dict)
    _temporaries: int = 0
    on_this_line: int = 0

    def __getitem__(self, thing: Routine | Field | Kind | Variable | Local) -> str:
        if thing not in self.of_symbols:
            prefix = next(prefix for cls, prefix in _PREFIXES if isinstance(thing, cls))
            self.of_symbols[thing] = f"{prefix}{len(self.of_symbols)}"
        return self.of_symbols[thing]

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def passing(self) -> str:
        """A temporary that later lines use again, since each variable slows a call."""
        self.on_this_line += 1
        return f"u{self.on_this_line}"

    def constant(self, value: t.Value) -> str:
        if value is None or type(value) in (bool, str):
            return ascii(value)
        if type(value) is int:
            return f"({value})" if value < 0 else str(value)
        if (
            type(value) is tuple
            and len(value) < 8
            and all(type(item) in (int, bool) for item in value)
        ):
            return repr(value)
        name = self._by_identity.setdefault(id(value), f"k{len(self.constants)}")
        self.constants[name] = value
        return name
