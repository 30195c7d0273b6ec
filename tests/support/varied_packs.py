"""Generates small games whose numbers reach their results in every way that a number can."""

from random import Random

KINDS = """
tuple Stance(reach: int, edge: int)
kind Tool in tools:
    bite: int = 1
    keen: int = bite * 2
kind Foe in foes:
    armour: int = 2
    luck: optional int = none
    guard: int = armour + bonus_guard()
    changing hp: int = 6 + armour
    changing ammo: int = 3
    skills: map of text to int = {}
    stance: Stance = Stance(1, 1)
    sting: dice = 1d4
    tool: optional Tool = none
    threat: formula() -> int = 1
setting bonus: int = 1
setting purse: int = 2
setting odds_of: map of text to int = {"a": 1, "b": 2}
setting hard: bool = false
state coin: int = 3 * purse
state day: int = 0
state band: list of Foe = []
rule bonus_guard() -> int = 1
rule bite_of(foe: Foe) -> int:
    let tool = foe.tool
    if tool == none:
        return 0
    return tool.keen
rule luck_of(foe: Foe) -> int:
    let luck = foe.luck
    if luck == none:
        return 0
    return luck
rule armour_over(least: int) -> int:
    let total = 0
    for foe in foes:
        total += max(foe.armour - least, 0) + foe.skills["might"]
    return total
question go_on() -> bool:
    default true
"""
FOES = ["rat", "twin", "cousin", "chief"]
TERMS = [
    "{}.armour",
    "{}.guard",
    "{}.hp",
    "{}.ammo",
    '{}.skills["might"]',
    "{}.stance.edge",
    "(roll {}.sting)",
    "{}.threat()",
    "bite_of({})",
    "luck_of({})",
    "armour_over(roll d2)",
    "bonus",
    "coin",
    'odds_of["b"]',
    "(5 if hard else 0)",
]
FIELDS = ["armour", "hp", "ammo", "luck", "skills.might", "stance.edge", "sting", "threat"]
PATHS = [
    *(f"foes.{foe}.{field}" for foe in ("rat", "rat", "twin", "*") for field in FIELDS),
    *["tools.fang.bite", "foes.chief.tool.bite", "bonus", "purse", "settings.odds_of.b"] * 3,
]
HEIRS_PATCHES = [
    "{at: foes.twin.armour, add: 3}",
    "{at: foes.cousin.armour, multiply: 1.5}",
    "{at: foes.twin.skills.might, multiply: 2}",
    "{at: foes.cousin.skills.wits, set: 4}",
    "{at: foes.cousin.stance.edge, add: 1}",
    "{at: foes.twin.ammo, set: 9}",
    "{at: foes.chief.tool.bite, add: 2}",
]
PLAY = [
    "foes.rat.hp -= roll d3",
    "foes.twin.ammo -= 1",
    "coin += 7",
    "coin += 5\n    coin -= 5",
    "band += [spawn(foes.cousin)]\n    band[1].hp -= 2",
]


def varied_game(seed):
    """The files of a pack with `score()` and `campaign()`, and two paths that can be set."""
    random = Random(seed)
    terms = [term.format(f"foes.{foe}") for term in TERMS for foe in random.sample(FOES, 2)]
    weighted = " + ".join(f"{random.randint(1, 9)} * {term}" for term in terms)
    play = "\n    ".join(random.sample(PLAY, 3))
    rules = f"""{KINDS}
rule score() -> int:
    foes.twin.hp -= roll d4
    return {weighted} + sum([foe.hp + foe.armour for foe in band])
rule campaign() -> int:
    {play}
    go camp()
rule camp() -> int:
    day += 1
    if ask go_on():
        go camp()
    return day
"""
    content = f"""
tools: {{fang: {{bite: 2}}}}
foes:
  rat: {{armour: 4, skills: {{might: 1, wits: 2}}, stance: [2, 3], tool: fang}}
  twin: {{based_on: rat{random.choice(["", ", armour: 7", ", skills.might: 5"])}}}
  cousin: {{based_on: twin}}
  chief: {{based_on: {random.choice(["rat", "cousin"])}, tool: {{based_on: fang}}}}
patch: [{", ".join(random.sample(HEIRS_PATCHES, random.randint(0, 3)))}]
"""
    first = random.choice(PATHS)
    second = random.choice([path for path in PATHS if path[-4:] != first[-4:]])
    return {"a.rules": rules, "a.yaml": content}, [first, second]
