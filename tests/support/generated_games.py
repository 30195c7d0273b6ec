"""Makes small games at random, and edits of them such as an author makes between versions."""

import re
from dataclasses import dataclass, field, replace

import yaml

DECLARATIONS = """
enum Mood: {moods}
tuple Haul(parts: int, total: int)
kind Item in items:
    name: text
    changing wear: int = <0>
kind Hero in heroes:
    name: text
    changing health: int = <9>
    changing gear: optional Item
kind Foe in foes:
    name: text
    soak: int
    changing grit: int
    changing is_dead: bool = false
kind Charm:
    power: int = <1>
condition hexed on Hero:
    changing turns: int = <2>
state coin: int = <10>
state bag: map of Item to int
state haul: Haul = Haul(<0>, <0>)
state temper: Mood = calm
state fighting: list of Foe
state charms: list of Charm
state motto: text = "Onward"
journal deeds(doer: Hero, worth: int)
question onward(night_number: int, stake: int) -> bool:
    prompt "{{night_number}}, {{stake}}"
    say "PROSE"
question which(night_number: int, stake: int) -> Item:
    prompt "{{night_number}}, {{stake}}"
    for item in items:
        option item
command sheet:
    say "{{coin}}; {{haul.parts}}; {{haul.total}}; {{temper}}; {{motto}}"
    for item in bag:
        say "{{bag[item]}} of {{item}}"
    for item in items where item.wear > 0:
        say "{{item}} worn {{item.wear}}"
    for hero in heroes:
        say "{{hero}} {{hero.health}} {{hero.gear}} {{[hex.turns for hex in active(hexed, hero)]}}"
    say "{{["{{foe}} {{foe.grit}} {{foe.is_dead}}" for foe in fighting]}}"
    say "{{[charm.power for charm in charms]}}"
    say "{{["{{line.doer}} {{line.worth}}" for line in deeds]}}"
rule campaign() -> int:
    go night()
rule night(count_of: int = 1) -> int:
    let wager = roll d4 + <1>
"""
ACTS = [
    "coin += <5> if count_of mod 2 == 1 else -5",
    "coin += roll d6 + wager",
    "bag[pick(items)] += <3>",
    "bag[ask which(count_of, wager)] += <2>",
    "bag[items.rope] += <1>\nbag[items.lamp] += <4>",
    "pick(items).wear += <1>",
    "haul.parts += roll d6\nhaul.total += <2>",
    "temper = pick(Mood)",
    "pick(heroes).health -= <1>",
    "heroes.ann.gear = ask which(count_of, wager)",
    "apply hexed to pick(heroes)",
    "fighting += [spawn(foes.rat), spawn(foes.rat)]",
    "fighting += [spawn(foes.rat)]\nfighting[1].is_dead = roll d2 > fighting[1].soak",
    "charms += [new Charm()]",
    'motto = "Night {count_of}"',
    "log deeds(heroes.bob, coin + <7>)",
]
PAUSE = "ask onward(count_of, wager)"
MOD = {
    "m.rules": "state gems: int = 0\nwrap rule campaign() -> int:\n"
    "    gems += 9\n    bag[items.orb] += 1\n    go original()\n",
    "m.yaml": "items: {orb: {name: an orb}}",
}
NAMES = """
    items.rope heroes.ann foes.rat items coin bag haul deeds hexed night onward Foe Charm Haul
    Hero.health Foe.is_dead hexed.turns Mood.calm night.count_of Haul.parts deeds.worth
""".split()  # noqa: SIM905
_NUMBER = re.compile(r"<(\d+)>")


@dataclass(frozen=True)
class Game:
    """Each number that an edit may change is written between `<` and `>`."""

    acts: list[str]
    moods: list[str]
    content: dict
    has_mod: bool
    changes: list[tuple[str, str]] = field(default_factory=list)
    """Patterns in its text, each with what replaces it."""
    renamed: dict[str, str] = field(default_factory=dict)

    def text(self):
        """Its rules, and after a form feed its content."""
        lines = [*"\n".join(self.acts).splitlines(), "go night(count_of + 1)"]
        rules = DECLARATIONS.format(moods=", ".join(self.moods))
        rules += "".join(f"    {line}\n" for line in lines)
        return self._changed(f"{rules}\f{yaml.dump(self.content, sort_keys=False)}")

    def _changed(self, text):
        for pattern, replacement in self.changes:
            text = re.sub(pattern, replacement, text)
        return text

    def written(self, make_pack):
        """The folders of its packs. The mod is never edited, so it relies on `renamed`."""
        rules, content = _NUMBER.sub(r"\1", self.text()).split("\f")
        manifest = yaml.dump({"name": "game", "version": "1.0", "renamed": self.renamed})
        game = make_pack({"a.rules": rules, "a.yaml": content, "pack.yaml": manifest}, "game")
        return [game, make_pack(MOD, "mod", ["game"])] if self.has_mod else [game]

    def changed(self, pattern, replacement, **others):
        return replace(self, changes=[*self.changes, (pattern, replacement)], **others)


def generate(random):
    acts = [*random.sample(ACTS, 9), PAUSE, PAUSE]
    random.shuffle(acts)
    content = {
        "items": {id_: {"name": f"the {id_.upper()}"} for id_ in ("rope", "lamp", "key")},
        "heroes": {"ann": {"name": "Ann"}, "bob": {"name": "Bob", "health": "<7>"}},
        "foes": {
            "rat": {"name": "Rat", "soak": "<0>", "grit": "<3>"},
            "ogre": {"name": "Ogre", "soak": 2, "grit": 88},
        },
    }
    moods = [f'{mood} "{mood.upper()}"' for mood in ("calm", "tense", "grim")]
    return Game(acts, moods, content, has_mod=random.random() < 0.3)


# Edits that change nothing that a player has.


def _respelt(game, path):
    old = path.rpartition(".")[2]
    return game.changed(rf"\b{old}\b", f"{old}x")


def rename(game, random):
    for path in random.sample(NAMES, 6):
        game = replace(_respelt(game, path), renamed=game.renamed | {path: f"{path}x"})
    return game


def rename_a_variable(game, random):
    return _respelt(game, "wager")


def reorder(game, random):
    def shuffled(items):
        return random.sample(list(items), len(items))

    content = {name: dict(shuffled(entries.items())) for name, entries in game.content.items()}
    return replace(game, content=content, moods=shuffled(game.moods))


def reword(game, random):
    return game.changed("PROSE", "Other words")


def add(game, random):
    items = {"bell": {"name": "a bell"}, **game.content["items"]}
    game = replace(game, content=game.content | {"items": items}, moods=[*game.moods, "merry"])
    game = game.changed("    soak: int", "    soak: int\n    changing rage: int = 4")
    game = game.changed("state motto", "state fame: int = 3\nstate motto")
    return game.changed(r"int = 1\)", "int = 1, torch: bool = true)")


def change_what_is_unmet(game, random):
    return game.changed("grit: 88", "grit: 99")


HARMLESS = [rename, rename_a_variable, reorder, reword, add, change_what_is_unmet]


# Edits that may change it.


def change_a_number(game, random):
    text = game.text()
    number = random.choice(list(_NUMBER.finditer(text)))
    edited = f"{text[: number.start()]}<{int(number[1]) + 1}>{text[number.end() :]}"
    return game.changed(r"(?s)\A.*\Z", lambda _: edited)


def rename_and_forget(game, random):
    forgettable = ["coin", "haul", "hexed", "Hero.health", "night.count_of", "items.rope", "Charm"]
    return _respelt(game, random.choice(forgettable))


def merge(game, random):
    return replace(remove(game, random), renamed={"items.lamp": "items.rope"})


def remove(game, random):
    items = {id_: item for id_, item in game.content["items"].items() if id_ != "lamp"}
    return game.changed("items.lamp", "items.rope", content=game.content | {"items": items})


def rewrite(game, random):
    acts = list(game.acts)
    at = random.randrange(len(acts) - 1)
    acts[at : at + 2] = random.choice([[acts[at + 1], acts[at]], [acts[at], random.choice(ACTS)]])
    return replace(game, acts=acts)


def drop_the_mod(game, random):
    return replace(game, has_mod=False)


RISKY = [change_a_number, rename_and_forget, merge, remove, rewrite, drop_the_mod]
