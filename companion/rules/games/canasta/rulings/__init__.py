"""What the referee can be asked in Canasta, and in Hand and Foot."""

from companion.rules.games.canasta.rulings.going_out import GO_OUT
from companion.rules.games.canasta.rulings.melding import IS_MELD, OPENING
from companion.rules.games.canasta.rulings.pile import TAKE_PILE

RULINGS = (IS_MELD, TAKE_PILE, OPENING, GO_OUT)
