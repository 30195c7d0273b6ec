"""What `worth` finds, by the path of each entry."""


def worths(rules, expression, **options):
    return {each.path: each for each in rules.worth(expression, **options).entries}
