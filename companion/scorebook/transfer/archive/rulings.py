"""House rulings in two copies. Each gains the other's, and the other's withdrawals."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import msgspec
from msgspec import structs
from sqlalchemy import select

from companion.scorebook.kinds import kind_in_group
from companion.scorebook.transfer.archive.format import GroupRecord, RulingRecord
from companion.scorebook.transfer.archive.group_settings import in_words
from companion.store.database import db
from companion.store.models import Group, HouseRuling, Json, Scope

Known = dict[tuple[bytes, int], RulingRecord]


@dataclass
class Rulings:
    """What an import does to them."""

    new: list[RulingRecord] = field(default_factory=list)
    withdrawn: list[int] = field(default_factory=list)  # By id.
    changes: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)

    @classmethod
    def between(
        cls, group: Group, ours: Known, theirs: Known, about: GroupRecord, is_same_group: bool
    ) -> "Rulings":
        in_order = select(HouseRuling.id).filter_by(group_id=group.id).order_by(HouseRuling.id)
        ids, found = dict(zip(ours, db.session.scalars(in_order), strict=True)), cls()
        brought = about.named_games.keys() - group.named_games.keys()  # They come whole.
        for key, ruling in theirs.items():
            if key in ours:
                if ruling.withdrawn and not ours[key].withdrawn:
                    found.withdrawn.append(ids[key])
                    found.changes.append(f"{_in_words(ruling, about)} is withdrawn.")
            elif is_same_group or ruling.scope is not Scope.ALWAYS or ruling.preset in brought:
                found.new.append(ruling)
                if not ruling.withdrawn:
                    found.changes.append(f"{_in_words(ruling, about)} is added.")
            elif not ruling.withdrawn:
                found.left.append(
                    f"{_in_words(ruling, about)} is another group’s, and is left out."
                )
        return found

    def write(self, group: Group, game_ids: Sequence[int]) -> Json:
        """Given the file's games as they are here. Gives what undoing will need."""
        added = []
        for ruling in self.new:
            columns = structs.asdict(ruling)
            game_id = (at := columns.pop("game")) and game_ids[at - 1]
            added.append(HouseRuling(group_id=group.id, game_id=game_id, **columns))
        db.session.add_all(added)
        for ruling_id in self.withdrawn:
            db.session.get_one(HouseRuling, ruling_id).withdrawn = True
        db.session.flush()
        return {"rulings": [ruling.id for ruling in added], "withdrawn": self.withdrawn}


def known(rulings: Iterable[RulingRecord], game_ids: Sequence[int]) -> Known:
    """A ruling is known by what it says, and by how often that was said before."""
    seen: Counter[bytes] = Counter()
    found = {}
    for ruling in rulings:
        game = ruling.game and game_ids[ruling.game - 1]
        said = structs.replace(ruling, game=game, withdrawn=False, replaced={})
        key = msgspec.json.encode(said, order="sorted")
        seen[key] += 1
        found[key, seen[key]] = ruling
    return found


def _in_words(ruling: RulingRecord, about: GroupRecord) -> str:
    preset = kind_in_group(about, ruling.preset)
    settings = [
        f"{preset.settings[key].label}: {in_words(preset, key, value)}"
        for key, value in ruling.changes.items()
        if key in preset.settings
    ]
    return f"The {preset.title} ruling “{'. '.join(filter(None, [*settings, ruling.note]))}”"
