"""A form on rules that another phone may change while it is open."""

import json
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import HiddenField

from companion.rules import Refusal, Rules
from companion.scorebook.errors import Conflict
from companion.scorebook.rulings_in_force import in_words
from companion.web.forms.rules import RulesForm


class RulesInPlayForm(RulesForm):
    """It carries the settings that it showed as `seen`, so that it never undoes newer ones."""

    def __init__(
        self,
        rules: Rules,
        typed: "MultiDict[str, str] | None" = None,
        only: tuple[str, ...] | None = None,
    ) -> None:
        super().__init__(rules, typed, only)
        self._rules = rules
        self._now = json.dumps({key: self.before[key] for key in self.settings})
        hidden: Any = HiddenField()
        self["seen"] = hidden
        self["seen"].process(None, (typed.get("seen") if typed else None) or self._now)

    def changes(self) -> dict[str, object]:
        """A change to a rule that has moved is refused, and the form is brought up to date."""
        changes, seen = super().changes(), self._seen()
        moved = [key for key in changes if key in seen and seen[key] != self.before[key]]
        if not moved:
            return changes
        for key in moved:
            if changes[key] == seen[key]:  # This phone left it alone.
                self[key].process(None, self.before[key])
        self["seen"].data = self._now
        newer = " ".join(in_words(key, self._rules) for key in moved)
        raise Conflict(f"Not saved yet: the rules changed while you had this open. {newer}")

    def _seen(self) -> dict[str, object]:
        try:
            seen = json.loads(self["seen"].data)
        except (ValueError, RecursionError):
            seen = None
        if not isinstance(seen, dict):
            raise Refusal("This form cannot be read. Open it again.")
        return seen
