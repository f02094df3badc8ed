"""May I go out?"""

from collections.abc import Sequence

from companion.rules.cards.card import in_order
from companion.rules.games.canasta.books import lacking
from companion.rules.games.canasta.plays import Holding, Play
from companion.rules.games.canasta.rulings.cards import A_HAND, Sets, check_table, play_rows
from companion.rules.games.canasta.settings import RED_THREES, CanastaFamilyRules
from companion.rules.rulings.checks import CardList, MeldList, all_of, check_pack
from companion.rules.rulings.inputs import Input, yes_or_no
from companion.rules.rulings.question import Question
from companion.rules.rulings.ruling import ALL_PUBLIC, Need, Public, Ruling, it_depends, row, the

NO, TOPIC = "Not yet", "last_discard"
HIDDEN = Public("This hand cannot go out in this turn.")


def go_out(
    rules: CanastaFamilyRules, hand: CardList, table: MeldList | None = None, in_foot: bool = True
) -> Ruling:
    check_table(table or (), rules)
    check_pack(rules, table=all_of(table or ()), hand=hand)
    if not in_foot:
        reason = "You go out from your foot, and you have still to pick it up."
        return Ruling(False, NO, reason, "foot", public=Public(reason))
    if red := [card for card in hand if card in RED_THREES]:
        reason = "A red three is neither melded nor discarded."
        rows, fix = (
            row("Your hand", in_order(hand), red),
            "Lay it down, draw another card and ask again.",
        )
        return Ruling(False, NO, reason, "red_threes", rows, fix, public=HIDDEN)
    if table is None:
        need = Need("table", "What has your side melded?")
        return it_depends(need, "That depends on your side's melds.", TOPIC)

    cards = Holding(hand, rules, table)
    plays = cards.last_plays(1, books_matter=True)
    with_books = [play for play in plays if not lacking(play.books, rules)]
    if allowed := [play for play in with_books if play.kept or not rules.discards_to_go_out]:
        return _way_out(cards, max(allowed, key=lambda play: play.points), table)
    return _why_not(cards, plays, with_books)


def _way_out(cards: Holding, play: Play, table: MeldList) -> Ruling:
    rules, (melds, kept) = cards.rules, cards.lay_out(play)
    reason = "Every card plays, and no discard is needed."
    if kept:
        reason = f"{'Everything else plays, and you' if melds else 'You'} discard the {kept[0]}."
    rows = play_rows(melds, rules) + row("Discard", kept)
    ruling = Ruling(True, "You may go out", reason, TOPIC, rows, public=ALL_PUBLIC)
    if not table and play.points < max(rules.openings_possible):
        ruling = ruling.warned(f"It counts {play.points}: if you took the pile, that must open.")
    if rules.round_count and not any(rules.books_to_go_out):
        ruling = ruling.warned("No books were checked: this table's rules ask for none.")
    return ruling


def _why_not(cards: Holding, plays: Sequence[Play], with_books: Sequence[Play]) -> Ruling:
    rules = cards.rules
    play = max(
        with_books or plays or cards.last_plays(len(cards.cards), books_matter=False),
        key=lambda play: (sum(play.books), -play.kept, play.points),
    )
    melds, kept = cards.lay_out(play)
    if with_books:
        reason = "You must end with a discard, and this would leave you none."
    elif plays:
        short = lacking(play.books, rules)
        reason = f"You could empty your hand, but your side would be {short} short."
    else:
        reason = f"Playing all that you can leaves {the(kept)}: {len(kept)} cards for one discard."
    rows = play_rows(melds, rules) + row("Left in your hand", in_order(kept), () if plays else kept)
    return Ruling(False, NO, reason, TOPIC, rows, public=HIDDEN)


GO_OUT = Question(
    "go_out",
    "May I go out?",
    go_out,
    (
        Input("hand", "Your hand", "Every card, with what you drew", A_HAND, private=True),
        Input(
            "table",
            "Your side's melds",
            "Put / between them: K K K / 8 8 2",
            Sets(),
            optional=True,
            none="We have not opened",
        ),
        yes_or_no(
            "in_foot",
            "Are you in your foot?",
            "The second packet",
            {True: "If you are in your foot", False: "If you are not in your foot"},
            lambda rules, told: False if told.get("table") == () else None,
        ).if_known(lambda rules: bool(rules.round_count)),
    ),
)
