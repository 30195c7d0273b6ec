"""How a habit adjusts the answer to a question that takes several options."""

from __future__ import annotations

from rulekeep.play.habits.keys import Keys
from rulekeep.simulate.additions import Additions
from rulekeep_dsl.typed import build
from rulekeep_dsl.typed import tree as t
from rulekeep_dsl.typed.symbols import Local, Question
from rulekeep_dsl.typed.tree import Primitive as P
from rulekeep_dsl.typed.types import INT, ListOf


def adjusting(
    more: Additions,
    question: Question,
    keys: Keys,
    answer: Local,
    key: t.Expression,
    is_with: t.Expression,
) -> t.Block:
    """Code that gives the answer as many options with the key as are allowed, or as few.

    It ranks the options, and takes the allowed number of them that is nearest to those wanted.
    """
    assert question.several is not None
    span, listed = more.span, question.result
    body: list[t.Statement] = []

    def those(among: t.Expression, *, have_key: bool) -> t.Expression:
        each = more.local(keys.type)
        has_key = build.equal(keys.key_of(build.get(each)), key)
        test = has_key if have_key else build.negated(has_key)
        return build.held(build.for_each(each, among, build.get(each), test), body)

    def joined(first: t.Expression, second: t.Expression) -> t.Expression:
        return build.op(P.JOIN_LISTS, listed, first, second)

    options = build.held(build.call_for(question, question.several.options), body)
    named, others = those(options, have_key=True), those(options, have_key=False)
    kept = those(build.get(answer), have_key=False)
    spare, item = more.local(listed), more.local(keys.type)
    fewer = build.op(P.WITHOUT_ITEM, listed, spare, item)
    body += more.store(spare, others), more.loop(item, kept, more.store(spare, fewer))

    with_first, with_last = joined(named, kept), joined(kept, joined(build.get(spare), named))
    ranked = build.held(t.Choose(span, listed, is_with, with_first, with_last), body)
    count, fewest = (build.count(each) for each in (ranked, kept))
    rising = build.op(P.RANGE, ListOf(INT), fewest, count)
    falling = build.op(P.REVERSED, rising.type, build.op(P.RANGE, rising.type, 0, count))
    size, turn = more.local(INT), list[t.Statement]()
    tried = build.held(build.op(P.TAKE, listed, ranked, size), turn)
    taking = more.store(answer, tried), t.Break(span)
    turn.append(more.when(build.call_for(question, question.allows, tried), *taking))
    sizes = t.Choose(span, rising.type, is_with, falling, rising)
    return *body, more.loop(size, sizes, *turn)
