"""Games and their hands."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import Refusal
from companion.scorebook import corrections, games, hands, sheets
from companion.scorebook.errors import Deleted
from companion.scorebook.history.past_games import set_note
from companion.scorebook.history.payments import Reckoning, reckoning_of_game
from companion.scorebook.kinds import kind_of
from companion.scorebook.pads.following import pulse_of
from companion.scorebook.stakes import set_stake
from companion.scorebook.states import settings_of
from companion.store.database import writing
from companion.store.models import Game, Role
from companion.web.access import current_game, current_group, needs, signature
from companion.web.api.body import json_body, pop_number
from companion.web.own_table import players_table

bp = Blueprint("api_games", __name__, url_prefix="/api/games")


def payments_json(reckoning: Reckoning) -> list[dict[str, str]]:
    return [{"from": p.payer, "to": p.payee, "amount": p.amount} for p in reckoning.payments]


def sheet_json(game: Game) -> dict[str, object]:
    sheet = sheets.sheet_of(game)
    sides = {side.number: side for side in sheet.sides}
    state, players = sheet.state, sheet.table.sides_by_name
    answer: dict[str, object] = {
        "id": game.id,
        "url": url_for("sheet.show", game_id=game.id),
        "version": game.version,
        "game": game.preset,
        "rules": settings_of(game),
        "night": game.night.isoformat(),
        "players": [sheet.table.names[seat] for seat in game.seating],
        "next_number": game.next_number,
        "dealer": state.dealer,
        "status": game.status,
        "over": state.over,
        "winners": state.winners,
        "totals": state.totals,
        "notes": {name: n.text for name, side in players.items() if (n := sides[side].note)},
        "hands": [
            {
                "number": number,
                "revision": revision,
                "points": {name: line[s].points for name, s in players.items() if s in line},
            }
            for number, revision, line in sheets.standing_lines(game)
        ],
    }
    if game.note:
        answer["note"] = game.note
    if game.stake:
        answer |= {"stake": game.stake, "payments": payments_json(reckoning_of_game(game))}
    if (kind := kind_of(game)).named_kind:
        answer["named_game"] = {"game": kind.kind, "name": kind.title}
    if state.round:
        answer["round"] = state.round
    if state.can_eliminate:
        answer["eliminated"] = state.eliminated
    if sheet.preset.scoring.column_labels:
        answer["columns"] = {name: sides[side].columns for name, side in players.items()}
    return answer


@bp.post("")
@needs(Role.PLAYER)
def start() -> ResponseReturnValue:
    body = json_body("game", "players", "rules", "key", "stake")
    game, is_new = games.start_game(
        current_group(),
        body.get("game"),
        body.get("players"),
        body.get("rules"),
        key=body.get("key"),
        stake=body.get("stake"),
    )
    return sheet_json(game), 201 if is_new else 200


@bp.get("/<int:game_id>")
@needs(Role.WATCH)
def show(game_id: int) -> ResponseReturnValue:
    return sheet_json(current_game(game_id))


@bp.patch("/<int:game_id>")
@needs(Role.PLAYER)
def set_note_or_stake(game_id: int) -> ResponseReturnValue:
    game, body = current_game(game_id), json_body("note", "stake")
    with writing():
        if "note" in body:
            set_note(game, body["note"])
        if "stake" in body:
            set_stake(game, body["stake"])
    return sheet_json(game)


@bp.get("/<int:game_id>/version")
@needs(Role.WATCH)
def version(game_id: int) -> ResponseReturnValue:
    try:
        version, stamp = pulse_of(current_group(), game_id, request.args.get("mark", ""))
    except Deleted as refusal:
        return {"error": str(refusal), "deleted": True}, 404
    pulse = {"version": version, "stamp": stamp}
    # Its player may have sat down at another table, which changes nothing in this game.
    theirs = players_table()
    return pulse | {"yours": theirs.id} if theirs else pulse


@bp.post("/<int:game_id>/hands")
@needs(Role.PLAYER)
def add_hand(game_id: int) -> ResponseReturnValue:
    game, body = current_game(game_id), json_body()
    key, number = body.pop("key", None), pop_number(body, "number")
    _, is_new = hands.add_hand(game, body, by=signature(), key=key, number=number)
    return sheet_json(game), 201 if is_new else 200


@bp.put("/<int:game_id>/hands/<int:number>")
@needs(Role.PLAYER)
def fix_hand(game_id: int, number: int) -> ResponseReturnValue:
    game, body = current_game(game_id), json_body()
    revision = pop_number(body, "revision")
    body.pop("key", None)  # So that what was posted can be sent again, corrected.
    if pop_number(body, "number") not in (None, number):
        raise Refusal(f"“number” does not match the address, which is of hand {number}.")
    corrections.fix_hand(game, number, body, by=signature(), revision=revision)
    return sheet_json(game)


@bp.delete("/<int:game_id>/hands/<int:number>")
@bp.post("/<int:game_id>/hands/<int:number>/restore")
@needs(Role.PLAYER)
def strike_or_restore(game_id: int, number: int) -> ResponseReturnValue:
    game, body = current_game(game_id), json_body("revision")
    # Some clients cannot send a body with DELETE.
    body.setdefault("revision", request.args.get("revision", type=int))
    struck, revision = request.method == "DELETE", pop_number(body, "revision")
    corrections.set_struck(game, number, struck, by=signature(), revision=revision)
    return sheet_json(game)


@bp.post("/<int:game_id>/<any(finish, abandon, 'play-on'):word>")
@needs(Role.PLAYER)
def say(game_id: int, word: str) -> ResponseReturnValue:
    game = current_game(game_id)
    games.TABLES_WORD[word](game)
    return sheet_json(game)
