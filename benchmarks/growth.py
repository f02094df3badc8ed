"""The same work with a little history, ten years of it, and ten times that."""

import random
from contextlib import ExitStack
from datetime import timedelta
from functools import partial

from benchmarks.answers import any_hand, game_under_way, save_by_pad
from benchmarks.family import FIRST_NIGHT, NIGHTS, family_log, fill, upload
from benchmarks.serving import PLAYERS, Client, Work, ms, serving, show, side_by_side, text_of

SIZES = (1_000, 10_000, 100_000)  # In hands. Ten years of weekly nights make about 10,000.
MIDDLE_NIGHT = FIRST_NIGHT + timedelta(weeks=NIGHTS // 2)
TWO_DATES = f"from={MIDDLE_NIGHT}&to={MIDDLE_NIGHT + timedelta(weeks=39)}"
HISTORY_PAGES = {
    "History": "/history",
    "Standings, all time": "/standings",
    "Standings, a year of one game": f"/standings?period={MIDDLE_NIGHT.year}&game=straight",
    "Standings, API": "/api/standings",
    "Standings, between two dates": f"/standings?{TWO_DATES}",
    "Standings, between two dates, API": f"/api/standings?{TWO_DATES}",
    "Seasons, ten of them": "/seasons",
    "Past nights": "/history/nights",
    "One night": f"/history/nights/{FIRST_NIGHT}",
    "Records": "/history/records",
    "Players": "/players",
    "A player": "/players/1",
    "A game's race": "/games/1/history",
}


def _sheet_with_news(client: Client, rng: random.Random, left: int, **rules: object) -> str:
    """Eight hands, of which the last beats the record, so the sheet consults the history."""
    game = client.start(target=None, **rules)
    for _ in range(7):
        client.api(f"{game}/hands", any_hand(rng))
    client.api(f"{game}/hands", {"out": "Ann", "left": dict.fromkeys(PLAYERS[1:], left)})
    assert "Group record!" in text_of(client.send(game))
    return game


def _night_with_stakes(client: Client, rng: random.Random) -> str:
    """Twenty games among twelve people, the most whose payments are searched in full."""
    club, stake = [f"Member {n}" for n in range(12)], {"per": "point", "amount": "0.05"}
    for _ in range(20):
        names = rng.sample(club, 4)
        body = {"game": "tally", "players": names, "rules": {"hands": 1}, "stake": stake}
        sheet = client.api("/games", body)
        points = {name: rng.randint(0, 200) for name in names}
        client.api(f"/games/{sheet['id']}/hands", {"points": points})
    return str(sheet["night"])


def _works(client: Client, rng: random.Random) -> dict[str, Work]:
    for year in range(FIRST_NIGHT.year, FIRST_NIGHT.year + 10):
        client.api("/seasons", {"name": str(year), "from": f"{year}-01-01", "to": f"{year}-12-31"})
    night = _night_with_stakes(client, rng)
    single_hands = [client.start(hands=1) for _ in range(40)]
    pages = {
        "Score sheet": game_under_way(client, rng),
        "Score sheet, finished": _sheet_with_news(client, rng, 150, hands=8),
        "Score sheet, after a best hand": _sheet_with_news(client, rng, 160),
        **HISTORY_PAGES,
        "A night of 20 games with stakes": f"/history/nights/{night}",
        "That night's payments, API": f"/api/nights/{night}",
    }
    return {name: partial(client.send, path) for name, path in pages.items()} | {
        "Save a hand": save_by_pad(client, game_under_way(client, rng), rng),
        "Save the hand that ends a game": lambda: client.api(
            f"{single_hands.pop()}/hands", any_hand(rng)
        ),
    }


def _long_tally(client: Client, rng: random.Random) -> None:
    works = {}
    for hands in (15, 3_000):
        rows = [f"{rng.randint(-60, 120)},{rng.randint(-60, 120)}" for _ in range(hands)]
        log = "\n".join([f"Gus{hands},Hal{hands}", *rows]).encode()
        (game,) = upload(client, log, running_totals="false")
        client.api(f"/games/{game}/play-on", {})
        works[f"Open a tally of {hands:,} hands"] = partial(client.send, f"/games/{game}")
    times = side_by_side(works)
    for name, seconds in times.items():
        show(name, ms(seconds, next(iter(times.values()))))


def _show_growth(times: dict[tuple[str, int], float], names: list[str]) -> None:
    places, sizes = range(len(SIZES)), [f"{size:,}" for size in SIZES]
    show("Hands in the group; × the smallest", *sizes)
    for name in names:
        show(name, *(ms(times[name, at], times[name, 0]) for at in places))
    slowest = [max(times[name, at] for name in HISTORY_PAGES) for at in places]
    against_sheet = (ms(slowest[at], times["Score sheet", at]) for at in places)
    show("History's slowest page; × the score sheet", *against_sheet)


def report(seed: int) -> None:
    rng = random.Random(seed)
    with ExitStack() as stack:
        servers = [stack.enter_context(serving()) for _ in SIZES]
        clients = [Client(server).found_group() for server in servers]
        for client, size in reversed(list(zip(clients, SIZES, strict=True))):
            client.connection.close()  # It may have been idle for longer than the server waits.
            fill(client, rng, size)
        works = [_works(client, rng) for client in clients]
        every = {(name, at): each[name] for name in works[0] for at, each in enumerate(works)}
        _show_growth(side_by_side(every, rounds=9, each=4), list(works[0]))
        _long_tally(clients[0], rng)
        _transfers(servers[-1].data, clients[-1], rng)


def _transfers(data: str, old: Client, rng: random.Random) -> None:
    """Each on a server just started, so that its memory is its own."""
    with serving() as server:
        client, log = Client(server).found_group(), family_log(rng, 0, 10_000, 10_000)
        show("Import 10,000 hands, CSV", server.cost_of(partial(upload, client, log)))
    for kind, path in (("CSV", "/export/scores.csv"), ("JSON", "/api/export")):
        with serving(data=data) as server:
            client, sent = Client(server), []
            client.cookie, client.token = old.cookie, old.token
            cost = server.cost_of(lambda c=client, p=path, s=sent: s.append(c.send(p)))
            show(f"Export 100,000 hands, {kind}", cost)
    with serving() as server:
        client, archive = Client(server).found_group(), text_of(sent[0]).encode()
        show("Import 100,000 hands, JSON", server.cost_of(partial(upload, client, archive)))
