"""A chat bot's core: many games at once, each kept as text between messages."""

import rulekeep

rules = rulekeep.load("heros-gambit")
saves: dict[str, str] = {}  # A database would do as well.


def reply(player: str, message: str) -> str:
    if player not in saves:
        game = rules.play()
    else:
        game = rules.resume(saves[player])
        try:
            game.answer(game.suggest() if message == "auto" else message)
        except rulekeep.BadAnswer as mistake:
            return str(mistake)
    saves[player] = game.save()
    lines = [event.text for event in game.events]
    if question := game.question:
        lines += [*(event.text for event in question.events), question.prompt]
        lines += [f"  {one.id}: {one.label}" for one in question.options if one.refusal is None]
    else:
        lines.append(f"The end: {game.result}")
        del saves[player]
    return "\n".join(lines)


if __name__ == "__main__":
    for player, message in [("Ana", "hello"), ("Ben", "hello"), ("Ana", "auto"), ("Ben", "what?")]:
        print(f"<{player}> {message}\n{reply(player, message)}\n")
