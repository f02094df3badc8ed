"""Each kind of field and cell on the pad: steppers, words, lists, sides and re-entry."""

import re

import pytest
from playwright.sync_api import expect

FOUR = ["Ann", "Bo", "Cy", "Di"]
CROWD = ["Grandma Josephine", "Grandma Margaret", "Christina", "Christine", "Zoë", "W" * 40]


def with_bo_out(api):
    game = api.start("indian", FOUR)
    for _ in range(2):
        game.play(out="Ann", left={"Bo": 80, "Cy": "drop", "Di": 5})
    return game


def test_canasta_is_counted_a_side_at_a_time_and_a_step_is_one_tap(api, handset):
    api.start("canasta", FOUR)
    phone = handset(api.tokens["player"])
    digits, steps, boxes = 9, 5, 4
    with phone.budget(1 + digits + steps + boxes):
        phone.tap("Cy", "Ann & Cy: Natural, one more")
        expect(phone.page.locator(".is-open .pad-note")).to_have_text("50 to open")
        phone.keys("2 4")
        phone.tap("Ann & Cy: Red 3s, one more")  # The half-typed count goes on after it.
        phone.keys("5 Next 1 5 Next")
        phone.tap("Bo & Di: Mixed, one fewer", "Bo & Di: Mixed, one more")
        phone.tap("Bo & Di: Mixed, one fewer")
        phone.keys("9 0 Next 3 0")
        phone.check_page()
        phone.save()
    phone.sees_totals(930, 60)


def test_a_refusal_turns_to_the_side_whose_stepper_it_is_about(api, handset):
    api.start("canasta", FOUR[:2])
    phone = handset(api.tokens["player"])
    phone.tap("Ann")
    phone.keys("9 0 Next 0 Next 5 Save")  # Ann has no canasta to go out with.
    expect(phone.page.locator(".is-open [aria-invalid]")).to_have_count(1)
    expect(phone.page.locator(".is-open .pad-name")).to_have_text("Ann")


def test_without_the_script_a_stepper_is_a_box_to_type_in(api, handset):
    game = api.start("canasta", FOUR[:2])
    phone = handset(api.tokens["player"], java_script_enabled=False)
    phone.tap("Ann")
    typed = {"Ann: Mixed": "2", "Ann: Melded": "300", "Bo: Melded": "0", "Bo: Held": "50"}
    for label, text in typed.items():
        phone.page.get_by_role("textbox", name=label).fill(text)
    phone.tap("Save")
    assert game.totals == {"Ann": 1000, "Bo": -50}


def test_cards_that_share_a_key_are_both_used_and_are_drawn(api, handset):
    game = api.start("rummy500", FOUR[:2], values={"3H": 25, "3D": 25, "QS": 40}, wild=["2"])
    phone = handset(api.tokens["player"])
    phone.tap("Ann", "Melded and held", "Cards", "Q♠", "Red 3")
    expect(phone.find("2")).to_have_attribute("title", "Wild")
    phone.keys("2")
    expect(phone.page.locator(".faces .card")).to_have_text(["Q♠", re.compile("3[♥♦]"), "2★"])
    phone.tap("Next", "Melded nothing", "Red 3")
    phone.save()
    assert game.totals == {"Ann": 67, "Bo": -25}


def test_the_wild_rank_is_asked_for_only_after_cards_which_are_then_arranged(api, handset):
    game = api.start("indian", FOUR)
    phone = handset(api.tokens["player"])
    wild = phone.page.get_by_label("Wild rank")
    phone.tap("Ann", "Drop")
    expect(wild).to_be_hidden()
    phone.tap(phone.page.get_by_label("Bo: Count"), "Cards")
    phone.cards("7H 8H 9H 4S KS 9S 4D KD 5D 4C KC 2C 3C")  # The first replaces the word.
    phone.keys("Next")
    expect(wild).to_be_focused()
    phone.keys("5")
    expect(phone.page.locator(".pad-drawing .card")).to_have_count(13)  # Before the others count.
    phone.tap("Middle drop", "Drop")
    phone.save()
    assert game.totals == {"Ann": 0, "Bo": 9, "Cy": 40, "Di": 20}


def test_a_reentry_is_one_tap_on_any_phone_and_can_be_taken_back(api, handset):
    game = with_bo_out(api)
    phone, other = handset(api.tokens["player"]), handset(api.tokens["host"])
    expect(phone.find("Bo")).to_have_count(0)
    phone.tap("Bo re-enters on 41")
    expect(other.find("Bo")).to_be_visible()
    other.tap("Bo re-enters on 41")
    expect(phone.find("Bo")).to_have_count(0)

    phone.context.set_offline(True)
    phone.tap("Bo re-enters on 41", "Bo", "Clear", "Ann", "Drop", "Drop", "Drop")
    phone.save()
    phone.context.set_offline(False)
    phone.sees_totals(0, 61, 60, 30)

    phone.go(f"{game.url}/hands/3").tap(phone.page.get_by_label("Bo re-enters"))
    expect(phone.page.get_by_label("Bo: Count")).to_be_hidden()
    phone.tap("Save")
    phone.sees_totals(0, 160, 60, 30)


def test_the_pad_follows_the_rounds_even_ahead_of_the_server(api, handset):
    game = api.start("three_thirteen", FOUR[:2])
    phone = handset(api.tokens["player"])
    wild_key = phone.page.locator(".key[title=Wild]")
    game.play(out="Ann", left={"Bo": 5})
    phone.sees("Round 2 ·")
    phone.context.set_offline(True)
    phone.tap("Ann", "Cards")
    expect(wild_key).to_have_text("4wild")
    phone.keys("K")
    phone.save()
    phone.tap("Ann")
    expect(wild_key).to_have_text("5wild")


def test_bids_begin_on_the_left_of_each_new_dealer(api, handset):
    game = api.start("spades", FOUR)
    phone = handset(api.tokens["player"])
    game.play(bids=dict.fromkeys(FOUR, 3), tricks=dict.fromkeys(FOUR, 3) | {"Di": 4})
    phone.sees("Bo deals")
    phone.tap("Enter bids")
    expect(phone.page.locator(".pad-name")).to_have_text(["Cy", "Di", "Ann", "Bo"])
    expect(phone.page.get_by_label("Cy: Bid")).to_be_focused()


FAULTS = """() => [...document.querySelectorAll(".pad *, .dock *")]
    .filter((part) => part.checkVisibility() && !part.matches(".unseen"))
    .filter((part) => [...part.childNodes].some((node) => node.nodeValue?.trim()))
    .filter((part) => parseFloat(getComputedStyle(part).fontSize) < 14
        || part.getBoundingClientRect().right > innerWidth)
    .map((part) => part.outerHTML)"""


@pytest.mark.parametrize(("width", "height"), [(320, 568), (667, 331)])
def test_a_small_screen_keeps_names_apart_and_every_key_in_reach(api, handset, width, height):
    api.start("rummy500", CROWD)
    phone = handset(api.tokens["player"], width=width, height=height)
    page = phone.page

    def check(names, in_reach):
        assert page.evaluate(FAULTS) == []
        shown = page.locator(names).filter(visible=True)
        assert len(set(shown.all_inner_texts())) == len(CROWD)
        assert shown.evaluate_all("(all) => all.every((e) => e.scrollWidth <= e.clientWidth)")
        for part in page.locator(in_reach).all():
            expect(part).to_be_in_viewport(ratio=0.99)

    check(".opener-names span", "[data-opener]")
    phone.tap("Christine")
    check(".pad-name", ".keypad button, .is-current")
    phone.tap("Melded and held", "Melds")
    phone.cards("7H 8H 9H")
    check(".pad-strip b", ".keypad button, .is-current")
