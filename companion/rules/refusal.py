"""The one error that input can cause."""


class Refusal(ValueError):
    """Input that cannot be accepted. The message is a sentence for the person who typed it.

    `field` and `seat` say where the cause is, so that a form can put the sentence beside it.
    """

    def __init__(self, sentence: str, field: str | None = None, seat: int | None = None) -> None:
        super().__init__(sentence)
        self.field = field
        self.seat = seat
