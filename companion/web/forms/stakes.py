"""What a table plays for."""

from wtforms import Form, RadioField, StringField

from companion.store.models import Json
from companion.web.forms import options


class StakeForm(Form):
    amount = StringField(
        "Stake", render_kw={"inputmode": "decimal", "autocomplete": "off", "placeholder": "None"}
    )
    per = RadioField(
        "Paid for", choices=options({"point": "Each point", "game": "The game"}), default="point"
    )

    def stake(self) -> Json:
        """Still to be checked. With no amount there is no stake."""
        amount = (self.amount.data or "").strip()
        return {"per": self.per.data, "amount": amount} if amount else {}
