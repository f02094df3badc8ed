from companion.rules import preset
from companion.rules.games import find_question


def ask(key, game="straight", house=None, **given):
    rules = preset(game, **house or {}).in_round(given.pop("round", None))
    return find_question(key, rules).rule(rules, given)


def marked(ruling, mark):
    return [shown.card.code for row in ruling.rows for shown in row.cards if shown.mark is mark]
