"""A whole game of each kind from a phone, within the tap budgets."""

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import dealt_with, stop_clock

FOUR = ["Ann", "Bo", "Cy", "Di"]


@pytest.fixture
def table(api, handset):
    def sit(game="straight", players=FOUR, **rules):
        started = api.start(game, players, **rules)
        return started, handset(api.tokens["player"])

    return sit


def test_a_first_visit_plays_straight_rummy_to_its_target(handset):
    phone = handset().go("/")
    phone.check_page()
    for seat, name in enumerate(FOUR):
        phone.page.get_by_label(f"Player {seat + 1}", exact=True).fill(name)
    phone.tap("Deal", "Let's play")
    assert not phone.page.evaluate("isSecureContext")
    phone.check_page()

    with phone.budget(9):
        phone.tap("Ann")
        phone.keys("2 3 Next 7 Next 4 1")
        phone.check_page()
        phone.save()
    phone.sees_totals(0, 23, 7, 41)

    phone.tap("Bo", "Cards")  # The choice is remembered.
    phone.keys("K Q 3 Next 5 Next A")
    phone.sees("= 23")
    phone.save()
    with phone.budget(4 + 4):
        phone.tap("Cy")
        phone.keys("2 Next 3 Next J 4")
        phone.save()
    phone.sees_totals(25, 26, 12, 56)

    with phone.budget(4):
        phone.tap(phone.page.locator("tbody tr").last.get_by_role("link", name="23"))
        phone.check_page()
        phone.keys("3 2 Save")
    phone.sees_totals(25, 35, 12, 56)
    with phone.budget(1):
        phone.tap("Undo")
    phone.sees_totals(23, 32, 12, 42)

    phone.tap("Cy", "Went rummy ×2")
    phone.keys("2 Next 2 Next K K K")
    phone.sees("This ends the game: Cy wins.")
    phone.tap("Save")
    phone.sees("Di reached 100")
    phone.sees_totals(27, 36, 12, 102)
    phone.check_page()

    with phone.budget(3):
        phone.tap("New game", phone.page.locator("[for=game-rummy500]"), "Deal")
    phone.sees("500 wins")


def test_a_first_game_saves_in_one_tap_and_steps_up_to_points(table):
    _, phone = table("beginner", ["Ann", "Bo"])
    with phone.budget(1), dealt_with(phone, clicks=2):
        phone.find("Bo").dblclick()
    phone.sees_totals(0, 1)
    phone.check_page()
    phone.tap("Ready for points?", "Let's play")
    phone.sees("100 loses")


def test_500_by_net_scores_and_by_checked_melds(table):
    _, phone = table("rummy500", ["Ann", "Bo"])
    with phone.budget(8):
        phone.tap("Just the scores")
        phone.keys("8 5 Next Minus 2 0")
        phone.save()
    phone.sees_totals(85, "−20")

    phone.tap("Ann", "Melded and held", "Melds")
    phone.cards("KH AH 2H")
    phone.keys("Next Total 0 Next 1 2")
    phone.tap("Save")
    phone.sees("cannot turn the corner")
    phone.check_page()
    phone.tap("Rub out")
    phone.cards("QH / AS 2S 3S")
    phone.save()
    phone.sees_totals(126, "−32")

    phone.tap("Ann", "Net score")
    phone.keys("3 8 0 Next 5 Save")
    phone.sees("Ann wins")
    with phone.budget(1):
        phone.tap("Play again")
    phone.sees_totals(0, 0)


def test_simple_500_in_fives_asks_about_an_odd_total(table):
    _, phone = table(
        "rummy500_simple", ["Ann", "Bo"], card_values="fives", values={"A": 15}, target=100
    )
    phone.tap("Ann")
    phone.keys("8 4 +10 +15 Next 5 Save")
    phone.sees("Ann has 109, and this table counts in fives. Is that right?")
    phone.tap("Save anyway")
    phone.sees("Ann wins")


def test_gin_from_two_numbers_and_from_the_cards(table):
    _, phone = table("gin", ["Ann", "Bo"])
    phone.tap("Bo")
    phone.keys("7 0 Next 1 1 Save")
    # The dry run says the same, and may say it before the save has been refused.
    expect(phone.page.get_by_label("Bo: Deadwood")).to_have_attribute("aria-invalid", "true")
    phone.sees("Bo cannot knock with 11")
    phone.keys("0")
    phone.save()
    phone.sees_totals(0, 95)

    phone.tap("Bo", "The cards", phone.page.get_by_label("Bo: Knocker's cards"))
    phone.cards("AS 2S 3S 3H 3D 9C 10C JC QC KC")
    phone.keys("Next")
    phone.cards("4S 5S 7D 7H 7S 9H JD QH KS KH")
    phone.sees("Deadwood 58")
    phone.tap(phone.page.get_by_role("button", name="knocking with 6"))
    phone.sees("Melds and lay-offs")
    phone.sees("Deadwood 49")
    phone.check_page()
    phone.tap("Save")
    phone.sees("Shutout")
    phone.sees_totals(0, 95 + 43 + 50 + 200)
    phone.check_page()


def test_oklahoma_takes_the_upcard_and_hollywood_has_three_columns(table):
    _, phone = table("oklahoma", ["Ann", "Bo"])
    phone.tap("Ann")
    phone.cards("5S")
    phone.keys("Next 4 Next 2 0")
    phone.save()
    phone.sees_totals(32, 0)

    game, phone = table("hollywood", ["Ann", "Bo"])
    for _ in range(2):
        game.play(out="Ann", left={"Ann": 1, "Bo": 11})
    expect(phone.page.locator(".column-totals")).to_contain_text("Game 120 Game 210 Game 30")
    phone.check_page()


def test_rummikub_with_tapped_tiles_and_a_blocked_game(table):
    _, phone = table("rummikub", FOUR[:3])
    phone.tap("Ann", "Tiles")
    phone.keys("5 13 Joker Next 2")
    phone.save()
    phone.sees_totals(50, "−48", "−2")
    phone.tap("Blocked")
    phone.keys("5 Next 5 Next 9 Save")
    phone.sees("Ann and Bo tie")
    phone.page.get_by_label("who takes it").select_option(label="Bo takes a tie")
    phone.save()
    phone.tap(phone.page.get_by_label("More"), "Finish now")
    phone.sees("Ann wins")
    phone.sees_totals(50, "−44", "−6")


def test_the_turn_timer_keeps_right_time_through_sleep_and_sounds_at_zero(table):
    _, phone = table("rummikub", FOUR[:3])
    stop_clock(phone)
    phone.page.add_init_script("window.beeps = 0; OscillatorNode.prototype.start = () => beeps++")
    phone.page.add_init_script("OscillatorNode.prototype.stop = () => {}")
    phone.tap("Turn timer", phone.page.locator(".timer"))
    phone.page.clock.fast_forward("00:30")  # As when the screen sleeps: no timer fires meanwhile.
    expect(phone.page.get_by_role("timer")).to_have_text("0:30")
    phone.page.clock.fast_forward("00:31")
    phone.sees("Time's up")
    assert phone.page.evaluate("beeps") == 3
    phone.tap(phone.page.locator(".timer"))
    expect(phone.page.locator(".timer-name")).to_have_text("Cy")
    phone.page.clock.resume()  # Axe needs its timers.
    phone.check_page()


def test_spades_bids_stay_on_every_phone_until_the_tricks_are_in(api, table, handset):
    game, phone = table("spades", target=100)
    watcher = handset(api.tokens["watch"])
    phone.tap("Enter bids")
    phone.keys("3 9 3 9")  # Ann deals, so she bids last.
    phone.sees("Ann & Cy bid 18")
    phone.tap(phone.page.get_by_label("Ann: Bid"), "Nil")
    watcher.sees("Bo bid 3 · Cy bid 9 · Di bid 3 · Ann bid Nil")
    phone.page.reload()
    phone.tap("Enter tricks")
    phone.keys("2 9 3 0 Save")
    phone.sees("The tricks add up to 14")
    phone.check_page()
    phone.tap(phone.page.get_by_label("Di: Tricks"))
    phone.keys("2 Save")
    expect(phone.page.get_by_role("heading", name="Ann & Cy win")).to_be_visible()
    assert game.totals == {"Ann": 190, "Bo": -60, "Cy": 190, "Di": -60}


def test_spades_warns_as_the_bag_penalty_nears(table):
    game, phone = table("spades")
    game.play(bids=dict.fromkeys(FOUR, 1), tricks={"Ann": 5, "Bo": 1, "Cy": 5, "Di": 2})
    phone.sees("8 bags: 2 from −100")


def test_euchre_takes_four_taps_at_most(table):
    _, phone = table("euchre")
    phone.tap("All passed")
    phone.sees("No score")
    for _ in range(2):
        with phone.budget(4):
            phone.tap("Bo", "Went alone", "5")
            phone.save()
    phone.tap("Cy", "2")
    phone.check_page()
    phone.tap("Save")
    phone.sees("Bo & Di win")
    phone.sees_totals(0, 10)


def test_any_other_game_with_someone_sitting_out(table):
    _, phone = table("tally", FOUR[:3])
    phone.tap("Enter scores")
    phone.keys("Minus 3 5 Next")
    phone.tap("Sat out")
    phone.keys("0")
    phone.save()
    expect(phone.page.locator("tbody td")).to_have_text(["−35", "sat out", "0"])


def test_a_game_is_played_without_javascript(api, handset):
    game = api.start(players=["Ann", "Bo"])
    phone = handset(api.tokens["player"], java_script_enabled=False)
    phone.tap("Ann")
    phone.page.get_by_label("Bo: Cards left").fill("two kings and a three")
    phone.tap("Save")
    assert game.totals == {"Ann": 0, "Bo": 23}
