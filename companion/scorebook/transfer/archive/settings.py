"""The settings of a player or a group in two copies. The later change holds, as in one place."""

from typing import NamedTuple

from companion.store.models import Json


class Settings(NamedTuple):
    values: Json
    edited: Json  # When each was last changed, as text. Release 0.1.0 did not say.

    def updated_by(self, theirs: "Settings", untouched: Json) -> "Settings":
        """Where neither says when, a value of ours that is still `untouched` gives way."""
        values, edited = dict(self.values), dict(self.edited)
        for key, value in theirs.values.items():
            ours_at, theirs_at = self.edited.get(key, ""), theirs.edited.get(key, "")
            if theirs_at > ours_at:
                values[key], edited[key] = value, theirs_at
            elif not ours_at and key in untouched and value != untouched[key]:
                is_untouched = values.get(key, untouched[key]) == untouched[key]
                values[key] = value if is_untouched else values[key]
        return Settings(values, edited)

    def undoing(self, before: "Settings", after: "Settings") -> "Settings":
        """Back to `before`, wherever nothing has been changed since `after`."""
        undone = Settings(dict(self.values), dict(self.edited))
        for key in after.values:
            if self._at(key) == after._at(key):
                for now, was in zip(undone, before, strict=True):
                    now.pop(key, None)
                    now |= {key: was[key]} if key in was else {}
        return undone

    def _at(self, key: str) -> tuple[object, object]:
        return self.values.get(key), self.edited.get(key)
