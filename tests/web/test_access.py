"""Walks the whole route table. Who may do what is stated here, apart from the views' own marks.

A route that is not listed is taken to need the watch link to read and the player link to write.
"""

import pytest

from companion.scorebook import groups
from companion.store.models import Role
from tests.clients import Phone
from tests.web.every_route import Club, stored

SECRET = "Zebedee"

PUBLIC = {
    *("static", "health.check", "offline.manifest", "offline.service_worker"),
    *("home.index", "home.join", "home.join_by_paste", "new_game.show", "new_game.deal"),
    *("bringing.show", "bringing.upload"),
    *("referee.index", "referee.ruling", "referee.verdict"),
    *("referee.choose_game", "referee.choose_rules"),
    *("rulebook.index", "rulebook.card", "rulebook.guide", "rulebook.topic"),
    *("rulebook.ask", "rulebook.answers", "history.index"),
    *("api_groups.create", "api_questions.ask"),
    *("api_referee.meld", "api_referee.best_arrangement", "api_referee.ruling"),
}
HOST_ONLY = {
    *("group.edit", "group.replace_link", "group.deleted", "sheet.delete", "sheet.undelete"),
    *("players.show_merge", "players.merge", "players.separate"),
    *("imports.show", "imports.upload", "imports.preview", "past_imports.undo"),
    "api_transfer.import_file",
}
READ_BY_PLAYERS = {
    *("pad.show", "seating.show", "rule_changes.show", "group.show_rename"),
    *("seating.show_seat", "house_rulings.new", "history.paper"),
    *("named_games.index", "named_games.ask_name", "seasons.show_change", "stakes.show"),
    *("exports.show", "exports.whole_group", "exports.all_scores", "exports.game_scores"),
    "api_transfer.export",
}


def role_needed(rule, method):
    if rule.endpoint in PUBLIC:
        return None
    if rule.endpoint in HOST_ONLY:
        return Role.HOST
    if rule.endpoint in ("tables.sit", "large_type.switch"):  # They write only the phone's cookie.
        return Role.WATCH
    if rule.endpoint == "api_photo.read":  # It writes nothing.
        return Role.WATCH
    reads = method == "GET" and rule.endpoint not in READ_BY_PLAYERS
    return Role.WATCH if reads else Role.PLAYER


def caller(app, token, by):
    """Sends requests with a token, as a cookie with a good CSRF token or as a bearer token."""
    phone = Phone(app, token if by == "cookie" else None)
    headers = {"X-CSRFToken": phone.csrf}
    if token and by == "bearer":
        headers["Authorization"] = f"Bearer {token}"
    return lambda method, path, **more: phone.client.open(
        path, method=method, headers=headers, **more
    )


@pytest.fixture
def club(app):
    return Club(app, SECRET)


@pytest.fixture(params=["cookie", "bearer"])
def by(request):
    return request.param


def assert_gives_nothing_away(club, response):
    whole = f"{response.headers}{response.text}"
    for secret in (SECRET, *club.api.tokens.values()):
        assert secret not in whole, response.request.full_path


def assert_shut_out(club, send):
    before = stored(club.app)
    for rule, method, path in club.requests():
        for query in ("", f"?table={club.game.id}&after={club.game.id}&topic=ace_high"):
            response = send(method, path + query)
            assert_gives_nothing_away(club, response)
            if role_needed(rule, method):
                assert response.status_code == 401, (method, path)
    assert stored(club.app) == before


def test_the_lists_here_name_only_routes_that_exist(app):
    assert set(app.view_functions) >= PUBLIC | HOST_ONLY | READ_BY_PLAYERS


def test_the_host_can_read_every_address_of_the_walk_and_reading_writes_nothing(club, by):
    send, before = caller(club.app, club.api.tokens["host"], by), stored(club.app)
    for rule, method, path in club.requests():
        if method == "GET" and role_needed(rule, method):
            assert send(method, path).status_code in (200, 303), path
    assert stored(club.app) == before


def test_no_link_reaches_nothing(club):
    assert_shut_out(club, caller(club.app, None, "cookie"))


def test_a_replaced_link_reaches_nothing(club, by):
    send = caller(club.app, club.api.tokens["host"], by)
    with club.app.app_context():
        club.api.tokens["host"] = groups.replace_link(groups.first_real_group(), Role.HOST).token
    assert_shut_out(club, send)


@pytest.mark.parametrize(
    ("role", "button", "still_in"),
    [
        ("watch", "Replace the watch link", {"player", "host"}),
        ("player", "Replace both links", {"host"}),
        ("host", "Replace all three links", set()),
    ],
)
def test_replacing_a_link_replaces_every_link_that_its_phones_saw(
    app, api, phone, role, button, still_in
):
    others = {name: Phone(app, token) for name, token in api.tokens.items()}
    assert button in phone.get(f"/group/invite?role={role}").text
    assert phone.post(f"/group/links/{role}").status_code == 200
    assert {name for name in others if others[name].get("/group").status_code == 200} == still_in
    assert phone.get("/group/deleted").status_code == 200


def test_a_host_who_misses_the_answer_to_replace_stays_in_and_can_replace_again(app, api, phone):
    other, tokens = Phone(app, api.tokens["host"]), {api.tokens["host"]}
    other.get("/group/invite?role=host")
    for _ in range(2):
        phone.get("/group/invite?role=host")
        before = phone.client.get_cookie("rummy_companion")
        for _tap in range(2):
            assert phone.post("/group/links/host").status_code == 200
            phone.client.set_cookie(before.key, before.value)
        tokens |= {link.token for link in stored(app)["links"] if link.role is Role.HOST}
    assert len(tokens) == 3
    assert other.get("/group").status_code == 401


def test_the_form_that_founded_a_group_is_no_way_back_in_after_a_link_is_replaced(app):
    with app.app_context():
        group = groups.found_group(groups.draft_group("Fridays"), "k" * 20)
        groups.replace_link(group, Role.HOST)
        assert groups.found_group(groups.draft_group("Fridays"), "k" * 20).id != group.id


def test_another_groups_host_reaches_nothing(club, by):
    ours, theirs = stored(club.app), Club(club.app, "Rival")
    send = caller(club.app, theirs.api.tokens["host"], by)
    pointers = {"table": club.game.id, "after": club.game.id, "group": 1}
    pointers |= dict.fromkeys(("player", "into"), club.values["player_id"])
    # Their own addresses too, since a row can also be named in a query or a form.
    for owner in (club, theirs):
        for rule, method, path in owner.requests():
            if rule.endpoint == "group.replace_link":
                continue  # It takes no row, and would end the walk.
            names_a_row = any(name.endswith("_id") for name in rule.arguments)
            if owner is club and (names_a_row or rule.endpoint == "imports.preview"):
                # A ruling is looked for among those of the game in view.
                in_view = {"table": theirs.game.id}
                response = send(method, path, query_string=in_view)
                assert response.status_code == 404, (method, path)
                assert_gives_nothing_away(club, response)
            assert_gives_nothing_away(
                club, send(method, path, query_string=pointers, data=pointers)
            )
    now = stored(club.app)
    assert [row for name, rows in ours.items() for row in rows if row not in now[name]] == []


@pytest.mark.parametrize("role", [Role.WATCH, Role.PLAYER])
def test_a_link_reaches_nothing_above_its_role(club, by, role):
    send, before = caller(club.app, club.api.tokens[role], by), stored(club.app)
    higher = [token for name, token in club.api.tokens.items() if not role.covers(Role(name))]
    table = {"game": "tally", "name-0": "Ann"}
    for rule, method, path in club.requests():
        needed = role_needed(rule, method)
        if needed and not role.covers(needed):
            assert send(method, path).status_code == 403, (method, path)
        elif method == "GET":
            response = send(method, f"{path}?role=host")
            assert not needed or response.status_code in (200, 303), path
            assert not any(token in response.text for token in higher), path
        elif role is Role.WATCH:
            send(method, path, data=table)
    assert stored(club.app) == before


def test_a_cookie_changes_nothing_without_its_own_csrf_token(club):
    before = stored(club.app)
    for headers in ({}, {"X-CSRFToken": Phone(club.app).csrf}):
        for rule, method, path in club.requests():
            needs_no_cookie = rule.endpoint in PUBLIC and path.startswith("/api/")
            if method != "GET" and not needs_no_cookie:
                response = club.phone.client.open(path, method=method, headers=headers)
                assert response.status_code == 400, (method, path)
    assert stored(club.app) == before


def test_names_and_notes_stay_text_on_every_page(app):
    club = Club(app, "Al <xx>")
    pages = [club.phone.get(path) for _, method, path in club.requests() if method == "GET"]
    html = [page for page in pages if page.mimetype == "text/html"]
    assert sum("&lt;xx" in page.text for page in html) > 15
    assert [page.request.path for page in html if "<xx" in page.text] == []
    for page in pages:
        assert "<xx" not in str(page.headers)
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
