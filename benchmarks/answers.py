"""Each thing done at the table, through the page and the API, beside a bare Flask page."""

import random
import sys
from functools import partial
from urllib.parse import urlencode

from benchmarks.family import fill
from benchmarks.serving import PLAYERS, Client, Work, ms, serving, show, side_by_side
from companion.rulebook import ask
from companion.rules import PRESETS, Card, arrange, judge_meld, parse_cards, preset
from companion.rules.cards.card import COLOURS, RANKS, SUITS

HANDS_OF_HISTORY = 10_000
NEWER_GAMES = ("contract", "indian", "canasta")
WILD = {"decks": 2, "wild": ["2"]}
QUESTIONS = (
    *("do i have to throw one to go out", "whats a queen worth", "can aces go after kings"),
    *("who deals now", "the pack has run out", "can i add to her book before i go down"),
)


def save_by_pad(client: Client, game: str, rng: random.Random) -> Work:
    def save() -> None:
        counts = {f"left-left-{seat}": rng.randint(1, 60) for seat in (1, 2, 3)}
        client.post(f"{game}/hands", {"opener": 0, "key": rng.random(), **counts})

    return save


def any_hand(rng: random.Random) -> dict[str, object]:
    return {"out": "Ann", "left": {name: rng.randint(1, 60) for name in PLAYERS[1:]}}


def game_under_way(client: Client, rng: random.Random, hands: int = 8) -> str:
    game = client.start(target=None)
    for _ in range(hands):
        client.api(f"{game}/hands", any_hand(rng))
    return game


def _cards(rng: random.Random, number: int, copies: int = 1, suits: tuple = SUITS) -> str:
    pack = [Card(rank, suit).code for rank in RANKS for suit in suits] * copies
    return " ".join(rng.sample(pack, number))


def _reads(client: Client, rng: random.Random) -> dict[str, Work]:
    contract, canasta = client.start("contract"), client.start("canasta")
    finished = game_under_way(client, rng)
    client.api(f"{finished}/finish", {})
    game = game_under_way(client, rng)
    table = game.rpartition("/")[2]
    client.send("/")  # The phone is now at that table.

    def page(path: str, **asked: Work) -> Work:
        return lambda: client.send(
            f"{path}?{urlencode({'table': table} | {key: make() for key, make in asked.items()})}"
        )

    def referee(what: str, game: str, rules: object = None, **asked: Work) -> Work:
        return lambda: client.api(
            f"/referee/{what}",
            {"game": game, "rules": rules or {}} | {key: make() for key, make in asked.items()},
        )

    three, question = partial(_cards, rng, 3), partial(rng.choice, QUESTIONS)
    forty, tiles = partial(_cards, rng, 40, 2), partial(_cards, rng, 80, 2, COLOURS)
    thirteen, any_round = partial(_cards, rng, 13, 2), partial(rng.randint, 1, 7)
    half_entered = {"opener": 0, "left-left-1": "K Q 3"}
    return {
        "Score sheet, page": partial(client.send, game),
        "Score sheet, finished, page": partial(client.send, finished),
        "Score sheet, API": partial(client.api, game),
        "Version poll, API": partial(client.api, f"{game}/version"),
        "The pad's dry run, page": partial(client.post, f"{game}/preview", half_entered),
        "The pad without its script, page": partial(client.send, f"{game}/hands/new"),
        "A hand to correct, page": partial(client.send, f"{game}/hands/5"),
        "Players and seats, page": partial(client.send, f"{game}/players"),
        "Change the rules, page": partial(client.send, f"{game}/rules"),
        "Scoreboard, page": partial(client.send, f"{game}/board"),
        "Referee, page": page("/referee"),
        "Verdict as you tap, page": page("/referee/meld/verdict", cards=three),
        "Verdict, whole page": page("/referee", cards=three),
        "Verdict, API": referee("meld", "straight", cards=three),
        "Question as you type, page": page("/rules/answers", q=question),
        "Question, whole page": page("/rules/ask", q=question),
        "Question, API": referee("ask", "straight", question=question),
        "Rules index, page": page("/rules"),
        "Guide, page": page("/rules/guide"),
        "Rule card, page": page("/rules/card"),
        "Rulebook topic, page": page("/rules/lay_off"),
        "New game, page": partial(client.send, "/new"),
        "Choosing a table, page": partial(client.send, "/tables"),
        "An earlier game of Contract, page": partial(client.send, contract),
        "An earlier game of Canasta, page": partial(client.send, canasta),
        "Can I go down, API": referee("contract", "contract", round=any_round, hand=thirteen),
        "Indian show, API": referee("show", "indian", wild=lambda: "7", hand=thirteen),
        "Canasta opening, API": referee("opening", "canasta", total=lambda: 0, cards=thirteen),
        "Arrange 13 cards, twos wild, API": referee("arrange", "straight", WILD, cards=thirteen),
        "Arrange 10 cards, API": referee("arrange", "gin", cards=partial(_cards, rng, 10)),
        "Arrange 40 cards, API": referee("arrange", "straight", {"decks": 2}, cards=forty),
        "Put back 80 tiles, API": referee("put_back", "rummikub", tiles=tiles),
    }


def _sample_hands(client: Client, key: str, rng: random.Random) -> Work:
    games, sample = [client.start(key) for _ in range(65)], PRESETS[key].scoring.sample
    return lambda: client.api(f"{games.pop()}/hands", sample(PLAYERS, "Ann", rng))


def _writes(client: Client, rng: random.Random) -> dict[str, Work]:
    games = [game_under_way(client, rng) for _ in range(65)]
    newer = {f"Save a hand of {key}, API": _sample_hands(client, key, rng) for key in NEWER_GAMES}
    fixed = game_under_way(client, rng)

    def fix() -> None:
        counts = {f"left-left-{seat}": rng.randint(1, 60) for seat in (1, 2, 3)}
        client.post(f"{fixed}/hands/5", {"opener": 0, **counts})

    return {
        "Save a hand, pad": save_by_pad(client, game_under_way(client, rng), rng),
        "Save a hand, API": lambda: client.api(f"{games.pop()}/hands", any_hand(rng)),
        **newer,
        "Fix a hand, page": fix,
        "Start a game, API": client.start,
    }


def _python(rng: random.Random) -> dict[str, Work]:
    rules = preset("straight", decks=2)
    texts = [_cards(rng, 10) for _ in range(200)]
    hands = [parse_cards(text, rules) for text in texts]
    large = [parse_cards(_cards(rng, 40, 2), rules) for _ in range(200)]
    return {
        "Parse 10 cards": lambda: parse_cards(rng.choice(texts), rules),
        "Verdict": lambda: judge_meld(rng.choice(hands)[:3], rules),
        "Arrange 10 cards": lambda: arrange(rng.choice(hands), rules),
        "Arrange 40 cards": lambda: arrange(rng.choice(large), rules),
        "Question": lambda: ask(rng.choice(QUESTIONS), rules),
    }


def report(seed: int) -> None:
    rng = random.Random(seed)
    with serving() as ours, serving([sys.executable, "-m", "benchmarks.bare"]) as theirs:
        client, bare = Client(ours).found_group(), Client(theirs)
        fill(client, rng, HANDS_OF_HISTORY)
        for yardstick, work, works in (
            ("Bare page, one query", partial(bare.send, "/"), _reads(client, rng)),
            ("Bare page, one durable commit", partial(bare.send, "/", b""), _writes(client, rng)),
        ):
            times = side_by_side({yardstick: work} | works)
            for name, seconds in times.items():
                show(name, ms(seconds, times[yardstick]))
    for name, seconds in side_by_side(_python(rng), each=20).items():
        show(f"{name}, Python", f"{seconds * 1e6:.0f} µs")
