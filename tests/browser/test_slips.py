"""Slips of the thumb that must not become scores."""

from tests.browser.harness import expect
from tests.browser.waiting import dealt_with, stop_clock


def double_tap(phone, name):
    """The second tap comes a tenth of a second later, on whatever the first has brought up."""
    box = phone.find(name).bounding_box()
    for _ in range(2):
        with dealt_with(phone, clicks=1):
            phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.page.clock.run_for(100)


def test_a_double_tap_on_a_name_presses_no_key(api, handset):
    api.start()
    phone = handset(api.tokens["player"])
    stop_clock(phone)
    double_tap(phone, "Ann")
    expect(phone.page.get_by_label("Bo: Cards left")).to_have_value("")


def test_a_double_tap_on_a_name_that_saves_the_hand_records_it_once(api, handset):
    game = api.start("beginner", ["Ann", "Bo"])
    game.play(out="Ann")  # So that the names stay where they are.
    phone = handset(api.tokens["player"])
    stop_clock(phone)
    double_tap(phone, "Bo")
    assert game.totals == {"Ann": 1, "Bo": 1}


def test_a_double_tap_on_save_records_one_hand_and_answers_no_question(api, handset):
    game = api.start("rummy500", ["Ann", "Bo"], card_values="fives")
    phone = handset(api.tokens["player"])
    stop_clock(phone)
    phone.tap("Ann")
    phone.page.clock.run_for(500)
    phone.keys("8 4 Next 5")
    double_tap(phone, "Save")
    phone.sees("Is that right?")
    assert game.sheet["hands"] == []
    phone.page.clock.run_for(500)
    double_tap(phone, "Save anyway")
    phone.sees_totals(84, 5)
    assert len(game.sheet["hands"]) == 1


def test_a_minus_holds_for_steps_of_five_and_may_come_last(api, handset):
    api.start("rummy500", ["Ann", "Bo"], card_values="fives")
    phone = handset(api.tokens["player"])
    phone.tap("Just the scores")
    phone.keys("Minus −15 −10 Next 2 0 Minus")
    phone.save()
    phone.sees_totals("−25", "−20")


def test_the_keys_never_change_by_themselves_between_boxes(api, handset):
    api.start("rummy500", ["Ann", "Bo"])
    phone = handset(api.tokens["player"])
    phone.tap("Ann", "Melded and held")
    phone.turn_to("Bo")
    phone.tap(phone.page.get_by_label("Bo: Held"), "Cards")
    phone.turn_to("Ann")
    phone.tap(phone.page.get_by_label("Ann: Melded"), "Total")
    phone.keys("5 0 Next 3 0 Next 4 5")
    phone.save()
    phone.sees_totals(50, "−15")
