"""Real servers, killed and raced. They use PostgreSQL when the other tests do."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.servers import NO_ANSWER, serving, starting

WRITERS = 8


def hand(mark):
    """A hand that can be told from every other on the sheet."""
    return {"points": {"Ann": mark, "Bo": -2 * mark}, "key": f"hand-{mark}"}


def assert_holds_once_each(sheet, marks):
    assert sorted(row["points"]["Ann"] for row in sheet["hands"]) == sorted(marks)
    assert [row["number"] for row in sheet["hands"]] == list(range(1, len(marks) + 1))
    assert sheet["totals"] == {"Ann": sum(marks), "Bo": -2 * sum(marks)}


def write_until_killed(server, token, game, marks, after):
    """Gives the marks that were acknowledged, and those that were sent and got no answer."""
    acknowledged, in_doubt, enough = [], [], threading.Event()

    def write(own):
        for mark in own:
            try:
                status, answer = server.call("POST", f"{game}/hands", hand(mark), token)
            except NO_ANSWER:
                in_doubt.append(mark)
                return
            assert status == 201, answer
            acknowledged.append(mark)
            if len(acknowledged) >= after:
                enough.set()

    with ThreadPoolExecutor(4) as pool:
        writes = [pool.submit(write, marks[at::4]) for at in range(4)]
        enough.wait(60)
        server.process.kill()
    for each in writes:
        each.result()
    return acknowledged, in_doubt


def test_repeated_kills_under_writes_lose_and_double_nothing(storage, api):
    token, game = api.tokens["player"], f"/api{api.start('tally', ['Ann', 'Bo']).url}"
    chance, kills = random.Random(6), 5
    saved, in_doubt = [], []
    for life in range(kills + 1):
        with serving(storage) as server:
            survived = server.call("GET", game, token=token)[1]["hands"]
            assert set(saved) <= {row["points"]["Ann"] for row in survived}
            for mark in in_doubt:  # As a phone's queue does.
                assert server.call("POST", f"{game}/hands", hand(mark), token)[0] in (200, 201)
            saved += in_doubt
            assert_holds_once_each(server.call("GET", game, token=token)[1], saved)
            if life < kills:
                marks = range(life * 1000 + 1, life * 1000 + 1000)
                acknowledged, in_doubt = write_until_killed(
                    server, token, game, marks, after=chance.randint(5, 40)
                )
                assert acknowledged
                assert in_doubt
                saved += acknowledged


@pytest.fixture
def race(storage, api):
    """Has eight writers call two server processes at once, and gives what each returned."""
    with starting(storage) as one, starting(storage) as other:
        servers = [one.wait_until_ready(), other.wait_until_ready()]

        def run(write):
            together = threading.Barrier(WRITERS)

            def writer(number):
                def call(method, path, body=None):
                    server = servers[number % 2]
                    return server.call(method, f"/api{path}", body, api.tokens["player"])

                together.wait(60)
                return write(number, call)

            with ThreadPoolExecutor(WRITERS) as pool:
                return list(pool.map(writer, range(WRITERS)))

        yield run


def test_eight_writers_racing_on_one_game_leave_the_right_sheet(api, race):
    game = api.start("tally", ["Ann", "Bo"])
    marks = list(range(1, 161))

    def own_hands(writer, call):
        return {call("POST", f"{game.url}/hands", hand(m))[0] for m in marks[writer::WRITERS]}

    assert race(own_hands) == [{201}] * WRITERS
    assert_holds_once_each(game.sheet, marks)

    same_key = race(lambda _, call: call("POST", f"{game.url}/hands", hand(500))[0])
    assert sorted(same_key) == [200] * 7 + [201]
    marks.append(500)

    def same_number(writer, call):
        return call("POST", f"{game.url}/hands", hand(600 + writer) | {"number": 162})[0]

    statuses = race(same_number)
    assert sorted(statuses) == [201] + [409] * 7
    marks.append(600 + statuses.index(201))

    def same_revision(writer, call):
        fix = {"points": hand(700 + writer)["points"], "revision": 1}
        return call("PUT", f"{game.url}/hands/162", fix)[0]

    statuses = race(same_revision)
    assert sorted(statuses) == [200] + [409] * 7
    marks[-1] = 700 + statuses.index(200)

    def fix_while_others_add(writer, call):
        if writer < 4:
            return call("POST", f"{game.url}/hands", hand(800 + writer))[0]
        return call("PUT", f"{game.url}/hands/161", {"points": hand(900)["points"]})[0]

    assert race(fix_while_others_add) == [201] * 4 + [200] * 4
    marks[-2] = 900
    assert_holds_once_each(game.sheet, [*marks, 800, 801, 802, 803])


def test_eight_phones_starting_one_game_with_new_players_start_it_once(race):
    body = {"game": "gin", "players": ["Di", "Ed"], "key": "tonight"}
    answers = race(lambda _, call: call("POST", "/games", body))
    assert sorted(status for status, _ in answers) == [200] * 7 + [201]
    assert len({sheet["id"] for _, sheet in answers}) == 1
