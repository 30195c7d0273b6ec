"""The party and the scenes of a quest, however play starts."""

import pytest

import rulekeep as api

COMPANION = """
    heroes: {wren: {name: Wren, attributes: {charisma: 3}}}
    patch: [{at: settings.companions, append: wren}]
"""


@pytest.mark.slow
def test_a_companion_is_in_the_party_however_play_starts(make_pack, rulekeep):
    pack = make_pack({"h.yaml": COMPANION}, requires=["heros-gambit"])
    rules = api.load(pack)
    for start in (
        "try_quest(quests.toll_bridge)",
        "campaign_from(quests.the_beacon)",
        "campaign()",
    ):
        assert rules.play(start).value("party") == "[arden, sil, lyra, wren]"
    reference = rulekeep("docs", "-p", pack).output
    assert "| companions | Wren (sample) |" in reference
    assert "by heros-gambit" not in reference


TALK = """
    quests:
      chat:
        name: Chat
        scenes:
          talk:
            choices:
              ask_him: {{text: Who are you?, next: answer, guard: {guard}}}
              leave: {{text: Goodbye, next: done, guard: {guard}}}
          answer: {{text: Orm., next: talk}}
          done: {{ending: success}}
"""


def test_a_conversation_comes_to_an_end_by_default(make_pack):
    rules = api.load(make_pack({"q.yaml": TALK.format(guard="true")}, requires=["quests"]))
    assert rules.run("try_quest(quests.chat)", policy="usual").result == "victory"
