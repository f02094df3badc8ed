"""Who's playing? On a first visit this also creates the group."""

from functools import lru_cache

from flask import (
    Blueprint,
    flash,
    get_template_attribute,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.rules import Refusal, Rules
from companion.rules.scoring.presets import Preset
from companion.scorebook import games, groups, named_games, players
from companion.scorebook.errors import Conflict
from companion.scorebook.habits import by_family, habits_of
from companion.scorebook.kinds import base_of, on_offer
from companion.scorebook.open_games import open_games
from companion.scorebook.rematches import next_seating
from companion.store.database import writing
from companion.store.models import Game, Group, Role
from companion.web import access, own_table
from companion.web.access import public
from companion.web.forms import blame
from companion.web.forms.game_options import GameOption
from companion.web.forms.new_game import NewGameForm, group_name, stake_as_text
from companion.web.forms.rules import RulesForm
from companion.web.templating import new_key

bp = Blueprint("new_game", __name__)

FIRST_CHOICE = "straight"
DEALING = (None, "deal-by-house-rules")
WITH_HOUSE_RULES = ("deal-by-house-rules", "players", "save")


def _group() -> Group | None:
    """None when Deal will create one."""
    if access.wants_new_group():
        return None
    return access.require(Role.PLAYER).group


@lru_cache(maxsize=512)
def _drawn(option: GameOption, is_chosen: bool, answers: tuple[str, ...]) -> Markup:
    """It follows from these alone, and the page has a score of them."""
    draw = get_template_attribute("new_game/_game.html", "game")
    return Markup(draw(option, is_chosen, answers))


def _page(group: Group | None, form: NewGameForm) -> str:
    def drawn(preset: Preset) -> Markup:
        option = form.option(preset)
        return _drawn(option, preset.kind == form["game"].data, form.answers(option))

    habits, offered = habits_of(group), on_offer(group)
    shown = habits.on_show(offered, form["game"].data)
    form.offer_stake(habits.stake)
    return render_template(
        "new_game/show.html",
        form=form,
        group=group,
        shown=shown,
        families=by_family([each for kind, each in offered.items() if kind not in shown]),
        drawn=drawn,
        roster=players.roster(group) if group else [],
        open_games=open_games(group) if group else [],
    )


def _house_page(group: Group | None, form: NewGameForm, house: RulesForm) -> str:
    return render_template("new_game/house_rules.html", form=form, house=house, group=group)


@bp.get("/new")
@public
def show() -> str:
    group = _group()
    after = request.args.get("after", type=int)
    last = group and (games.load_game(group, after) if after else own_table.own_game())
    data: dict[str, object] = {"key": new_key(), "after": after, "game": FIRST_CHOICE}
    offered, names = on_offer(group), request.args.getlist("name")
    if last:
        data["game"] = last.kind if last.kind in offered else base_of(last.kind).key
    if last and request.args.get("people") != "new":  # Or else it is for another table.
        names = names or [last.seats[seat].player.kept.name for seat in next_seating(last)]
        data["stake"] = stake_as_text(last.stake)
    if "stake" in request.args:
        data["stake"] = request.args["stake"]
    if request.args.get("game") in offered:
        data["game"] = request.args["game"]
    data |= {f"name-{at}": name for at, name in enumerate(names)}
    return _page(group, NewGameForm(group, data=data))


@bp.post("/new")
@public
def deal() -> ResponseReturnValue:
    group, step = _group(), request.form.get("step")
    form, house = NewGameForm(group, request.form), None
    try:
        rules = form.rules()
        if step == "house-rules":
            return _house_page(group, form, RulesForm(rules))
        if step in WITH_HOUSE_RULES:
            house = RulesForm(rules, request.form)
            rules = house.preset.rules(house.before | house.changes())
            if step == "save" or form.new_name:
                return _save(group, form, rules, and_deal=step in DEALING)
            form = form.keeping(rules)
        if step not in DEALING:
            return _page(group, form)
        return _deal(group, form, rules)
    except Refusal as refusal:
        if house and refusal.field == "name":
            blame(form, refusal, "save_as")
            return _house_page(group, form, house), 422
        if house and refusal.field in house.settings:
            blame(house, refusal)
            return _house_page(group, form, house), 422
        form.refuse(refusal)
        return _page(group, form), 422


def _founded(form: NewGameForm) -> Group:
    draft = groups.draft_group(group_name(form.names), form["time_zone"].data)
    return groups.found_group(draft, form["key"].data or "")


def _save(
    group: Group | None, form: NewGameForm, rules: Rules, and_deal: bool
) -> ResponseReturnValue:
    """The game stays saved, and the table's names stay typed, even if it cannot be dealt."""
    preset = form.preset
    name = form.new_name or (preset.title if preset.named_kind else "")
    with writing():
        host = group or _founded(form)
        named = named_games.save(host, name, preset, rules)
    if group is None:
        access.admit(groups.link_for(host, Role.HOST))
    flash(f"“{named.title}” is saved.")
    if and_deal:
        try:
            return _to_rule_card(_start(host, form, named, rules))
        except Refusal as refusal:
            flash(str(refusal), "error")
    typed = {"name": form.names, "stake": form["stake"].data, "after": form["after"].data or None}
    return redirect(url_for(".show", game=named.kind, group=host.id, **typed), 303)


def _deal(group: Group | None, form: NewGameForm, rules: Rules) -> ResponseReturnValue:
    is_as_agreed = group and group.last_rules and games.last_rules(group, form.preset) == rules
    game = _start(group, form, form.preset, rules)
    if is_as_agreed:
        return redirect(url_for("sheet.show", game_id=game.id), 303)
    return _to_rule_card(game)


def _to_rule_card(game: Game) -> ResponseReturnValue:
    return redirect(url_for("rulebook.card", table=game.id), 303)


def _start(group: Group | None, form: NewGameForm, preset: Preset, rules: Rules) -> Game:
    after_id = request.form.get("after", type=int)
    after = games.load_game(group, after_id, deleted_too=True) if group and after_id else None
    with writing():
        host = group or _founded(form)
        asked = host, preset.kind, form.names, preset.as_json(rules)
        try:
            key = form["key"].data or None
            game, _ = games.start_game(*asked, key=key, stake=form.stake, after=after)
        except Conflict:  # They came back to the form and changed it: this is another game.
            game, _ = games.start_game(*asked, stake=form.stake, after=after)
    if group is None:
        access.admit(groups.link_for(host, Role.HOST))
    own_table.move_to(game)
    return game
