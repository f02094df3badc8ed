"""Who's playing? On a first visit this also creates the group."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules import PRESETS, Refusal, Rules
from companion.scorebook import games, groups, players
from companion.scorebook.errors import Conflict
from companion.scorebook.open_games import open_games
from companion.scorebook.rematches import next_seating
from companion.store.database import writing
from companion.store.models import Game, Group, Role
from companion.web import access, own_table
from companion.web.access import public
from companion.web.forms import blame
from companion.web.forms.new_game import NewGameForm, group_name
from companion.web.forms.rules import RulesForm
from companion.web.templating import new_key

bp = Blueprint("new_game", __name__)

FIRST_CHOICE = "straight"


def _group() -> Group | None:
    """None when Deal will create one."""
    if access.wants_new_group():
        return None
    return access.require(Role.PLAYER).group


def _remembered(group: Group | None) -> dict[str, Rules]:
    return {key: games.last_rules(group, preset) for key, preset in PRESETS.items()}


def _page(group: Group | None, form: NewGameForm, house: RulesForm | None = None) -> str:
    return render_template(
        "new_game/house_rules.html" if house else "new_game/show.html",
        form=form,
        house=house,
        group=group,
        presets=PRESETS,
        roster=players.roster(group) if group else [],
        open_games=open_games(group) if group else [],
    )


@bp.get("/new")
@public
def show() -> str:
    group = _group()
    after = request.args.get("after", type=int)
    last = group and (games.load_game(group, after) if after else own_table.own_game())
    data: dict[str, object] = {"key": new_key(), "after": after, "game": FIRST_CHOICE}
    if last:
        names = (last.seats[seat].player.kept.name for seat in next_seating(last))
        data |= {f"name-{at}": name for at, name in enumerate(names)}
        data["game"] = last.kind
    if request.args.get("game") in PRESETS:
        data["game"] = request.args["game"]
    return _page(group, NewGameForm(_remembered(group), data=data))


@bp.post("/new")
@public
def deal() -> ResponseReturnValue:
    group, step = _group(), request.form.get("step")
    form = NewGameForm(_remembered(group), request.form)
    house = None
    try:
        rules = form.rules()
        if step == "house-rules":
            return _page(group, form, RulesForm(rules))
        settings = PRESETS[rules.game].as_json(rules)
        if step in ("deal-by-house-rules", "players"):
            house = RulesForm(rules, request.form)
            settings |= house.changes()
            form = form.keeping(house.preset.rules(settings))
        if step in ("players", "back"):
            return _page(group, form)
        agreed = group and group.last_rules and form.remembered[rules.game]
        game = _start(group, form, settings)
    except Refusal as refusal:
        if house and refusal.field in house.settings:
            blame(house, refusal)
            return _page(group, form, house), 422
        blame(form, refusal, form.name_blamed_by(refusal))
        return _page(group, form), 422
    if agreed == PRESETS[game.preset].rules(game.rules):
        return redirect(url_for("sheet.show", game_id=game.id), 303)
    return redirect(url_for("rulebook.card", table=game.id), 303)


def _start(group: Group | None, form: NewGameForm, settings: dict[str, object]) -> Game:
    names, key = [field.data for field in form.filled], form["key"].data or None
    after_id = request.form.get("after", type=int)
    after = games.load_game(group, after_id, deleted_too=True) if group and after_id else None
    with writing():
        zone = form["time_zone"].data
        host = group or groups.found_group(groups.draft_group(group_name(names), zone), key or "")
        try:
            game, _ = games.start_game(
                host, form["game"].data, names, settings, key=key, after=after
            )
        except Conflict:  # They came back to the form and changed it: this is another game.
            game, _ = games.start_game(host, form["game"].data, names, settings, after=after)
    if group is None:
        access.admit(groups.link_for(host, Role.HOST))
    own_table.move_to(game)
    return game
