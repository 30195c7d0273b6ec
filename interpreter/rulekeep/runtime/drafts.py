"""Lets a long list or map be changed in place, so that filling one takes linear time.

Lists and maps are values. But a variable or a field that is changed where it stands, as by
`xs += [x]`, may hold a *draft*: a copy of its own, which nothing else can see. Looking at one item
reads the draft. Any use of the whole gets a plain copy, which is kept until the next change.
"""

from __future__ import annotations

from collections.abc import Callable

from rulekeep.runtime import helpers
from rulekeep.runtime.helpers import Items, Map
from rulekeep_dsl.typed.tree import Value


class ListDraft(list[Value]):
    __slots__ = ("plain",)
    plain: Items | None


class MapDraft(dict[Value, Value]):
    __slots__ = ("plain",)
    plain: Map | None


def settled(value: Value) -> Value:
    """The plain value, if this is a draft."""
    if type(value) is not ListDraft and type(value) is not MapDraft:
        return value
    if value.plain is None:
        value.plain = tuple(value) if type(value) is ListDraft else dict(value)
    return value.plain


class Drafting:
    """What generated code calls. `copying` is told the length of each copy that is made."""

    def __init__(self, copying: Callable[[int], None]) -> None:
        self._copying = copying
        calls = (self.settle, self.extend, self.log, self.put_item, self.put_key)
        self.namespace = {call.__name__: call for call in calls}

    def settle(self, value: Value) -> Value:
        if isinstance(value, ListDraft | MapDraft) and value.plain is None:
            self._copying(len(value))
        return settled(value)

    def extend(self, whole: Items | ListDraft, more: Items) -> ListDraft:
        helpers.check_size(len(whole) + len(more))
        return self.log(whole, more)

    def log(self, whole: Items | ListDraft, more: Items) -> ListDraft:
        """A journal may be longer than a list."""
        draft = self._list(whole)
        draft.extend(more)
        return draft

    def put_item(self, whole: Items | ListDraft, place: int, value: Value) -> ListDraft:
        helpers.item(whole, place)
        draft = self._list(whole)
        draft[place - 1] = value
        return draft

    def put_key(self, whole: Map, key: Value, value: Value) -> MapDraft:
        helpers.check_size(len(whole) + (key not in whole))
        if not isinstance(whole, MapDraft):
            self._copying(len(whole))
            whole = MapDraft(whole)
        whole.plain = None
        whole[key] = value
        return whole

    def _list(self, whole: Items | ListDraft) -> ListDraft:
        if not isinstance(whole, ListDraft):
            self._copying(len(whole))
            whole = ListDraft(whole)
        whole.plain = None
        return whole
