"""No phone shows or writes a game that is not the table's, and no entry goes unaccounted for."""

import pytest

from tests.browser.harness import expect
from tests.browser.switchboard import Switchboard, sleep, wake
from tests.browser.waiting import stop_clock


@pytest.fixture
def app(make_app, tmp_path):
    return Switchboard(make_app, tmp_path)


@pytest.fixture
def game(api):
    return api.start()


@pytest.fixture
def phones(api, handset):
    return lambda count: [handset(api.tokens["player"]) for _ in range(count)]


def score(phone, out, counts):
    phone.tap(out)
    phone.keys(counts)
    phone.save()


def points(game, name):
    return [hand["points"][name] for hand in game.sheet["hands"]]


def open_cell(phone, points):
    phone.tap(phone.page.locator(".scores").get_by_role("link", name=points, exact=True))


def test_after_a_restore_screens_follow_and_lost_hands_can_be_added_again(
    app, api, game, phones, handset
):
    (phone,) = phones(1)
    board = handset(api.tokens["watch"], width=1280).go(f"{game.url}/board")
    score(phone, "Ann", "1 Next 1")
    copy = app.back_up()
    score(phone, "Ann", "2 Next 2")
    score(phone, "Ann", "4 Next 4")
    board.sees_totals(0, 7, 7)
    app.restore(copy)
    for screen in (phone, board):
        screen.sees_totals(0, 1, 1)
        screen.sees("The scores were put back to a backup. This sheet")
    phone.sees("Hand 3: Ann went out · Bo 4")
    phone.check_page()
    phone.tap("Add it as hand 2")
    phone.sees("Add it as hand 3")
    phone.tap("Discard it")
    score(phone, "Ann", "8 Next 8")
    board.sees_totals(0, 11, 11)


def test_a_phone_that_slept_through_a_restore_is_not_fooled_by_the_same_version(app, game, phones):
    copy = app.back_up()
    game.play(out="Ann", left={"Bo": 1, "Cy": 1})
    (phone,) = phones(1)
    sleep(phone)
    app.restore(copy)
    game.play(out="Ann", left={"Bo": 9, "Cy": 9})
    wake(phone)
    phone.sees_totals(0, 9, 9)


def test_hands_of_a_game_that_a_restore_removed_stay_in_view_and_enter_no_other(
    app, api, game, phones
):
    copy = app.back_up()
    api.start()
    scorer, idle = phones(2)
    score(scorer, "Ann", "1 Next 2")
    scorer.context.set_offline(True)
    score(scorer, "Bo", "3 Next 4")
    app.restore(copy)
    other = api.start(players=["Di", "Ed", "Flo"])
    scorer.context.set_offline(False)
    scorer.sees("This game is not here any more")
    scorer.sees("Hand 1 was not saved")
    scorer.sees("Hand 2: Bo went out")
    idle.sees("Flo")
    idle.sees("This game is not here any more")
    scorer.go("/").tap("This is my table with Di, Ed and Flo")
    scorer.sees("Another game has unsaved hands")
    scorer.sees("Hand 1: Ann went out · Bo 1")
    assert other.sheet["hands"] == game.sheet["hands"] == []
    scorer.tap("Discard them")
    expect(scorer.page.locator(".outbox")).to_be_hidden()


def test_a_phone_that_was_away_or_asleep_follows_the_table_to_its_latest_game(api, game, phones):
    game.play(out="Ann", left={"Bo": 50, "Cy": 1}, rummy=True)
    host, reader, sleeper = phones(3)
    reader.tap("Rules")
    sleep(sleeper)
    host.tap("Play again")
    host.sees_totals(0, 0, 0)
    latest = api.start("gin", ["Ann", "Bo"])
    reader.tap("Play")
    wake(sleeper)
    for phone in (host, reader, sleeper):
        phone.page.wait_for_url(f"**{latest.url}*")


def test_an_old_game_can_be_looked_at_and_says_where_the_table_is(api, game, phones):
    latest = api.start()
    (phone,) = phones(1)
    with phone.page.expect_response("**/version*"):
        phone.go(game.url)
    phone.sees("The table has gone on to a new game")
    score(phone, "Ann", "1 Next 2")
    phone.sees_totals(0, 1, 2)
    assert (points(game, "Cy"), points(latest, "Cy")) == ([2], [])


def test_a_watch_screen_opened_before_the_first_deal_shows_the_game(api, handset):
    screen = handset(api.tokens["watch"])
    screen.sees("No game yet")
    api.start()
    screen.sees_totals(0, 0, 0)


def test_two_fixes_to_one_hand_both_stand_and_its_scorer_is_told(game, phones):
    scorer, first, second = phones(3)
    score(scorer, "Ann", "9 Next 1 1")
    open_cell(first, "9")
    open_cell(second, "11")
    first.keys("1 9 Save")
    first.sees("Hand 1 is fixed")
    second.keys("2 1 Save")
    second.sees_totals(0, 19, 21)
    scorer.sees("was fixed by a player: Bo 9 is now 19; Cy 11 is now 21.")
    first.sees("Cy 11 is now 21")
    expect(second.page.locator("#news")).to_be_empty()


def test_two_fixes_to_one_score_are_put_to_the_second(game, phones):
    game.play(out="Ann", left={"Bo": 9, "Cy": 11})
    (phone,) = phones(1)
    open_cell(phone, "9")
    game.call("PUT", "/hands/1", {"out": "Ann", "left": {"Bo": 29, "Cy": 21}})
    phone.keys("1 9 Save")
    phone.sees("Hand 1 has changed since you opened it")
    phone.tap("Use mine")
    phone.sees_totals(0, 19, 21)


def test_a_fix_made_offline_waits(game, phones):
    game.play(out="Ann", left={"Bo": 9, "Cy": 11})
    (phone,) = phones(1)
    open_cell(phone, "9")
    phone.context.set_offline(True)
    phone.keys("1 9 Save")
    phone.sees("Fix to hand 1: Ann went out · Bo 19")
    phone.context.set_offline(False)
    phone.sees_totals(0, 19, 11)


@pytest.mark.parametrize("typed", ["3 5", "3 5 Send"])
def test_a_count_is_asked_about_when_another_phones_hand_ends_the_game(api, phones, typed):
    game = api.start(target=40)
    (bo,) = phones(1)
    bo.go("/group").tap("Bo", "Ann")
    bo.keys(typed)
    game.play(out="Ann", left={"Bo": 45, "Cy": 3})
    bo.sees("Hand 1 was saved without your count")
    bo.tap("Use mine")
    bo.sees("Who went out?")
    assert game.totals == {"Ann": 0, "Bo": 35, "Cy": 3}


def test_a_count_for_the_next_hand_goes_back_on_the_pad(game, phones):
    (phone,) = phones(1)
    sleep(phone)
    game.play(out="Cy", left={"Ann": 5, "Bo": 5})
    phone.tap("Ann")
    phone.keys("1 5")
    wake(phone)
    phone.tap("Mine is another hand")
    phone.keys("Next 2")
    phone.save()
    phone.sees_totals(5, 20, 2)


def test_a_sent_count_that_another_phone_types_over_is_mentioned(game, phones):
    host, bo = phones(2)
    bo.go("/group").tap("Bo", "Ann")
    bo.keys("3 5 Send")
    host.sees("Bo 35")
    host.tap("Ann", host.page.get_by_label("Bo: Cards left"))
    host.keys("4 5 Next")
    bo.sees("A different count was given elsewhere: Bo 35")


def test_two_phones_that_tap_the_same_winner_moments_apart_make_one_hand(api, phones):
    game = api.start("beginner")
    first, second = phones(2)
    first.tap("Ann")
    second.sees_totals(1, 0, 0)
    second.tap("Ann", "The same hand")
    expect(second.page.locator(".outbox")).to_be_hidden()
    first.tap("Ann")
    second.sees_totals(2, 0, 0)
    assert points(game, "Ann") == [1, 1]


def test_a_waiting_hand_is_never_merged_with_its_double_unasked(api, phones):
    game = api.start("beginner")
    (phone,) = phones(1)
    phone.context.set_offline(True)
    game.play(out="Ann")
    for number, name in enumerate(("Ann", "Bo", "Cy"), 1):
        phone.tap(name)
        phone.sees(f"Hand {number}: {name}")
    phone.context.set_offline(False)
    phone.tap("Mine is another hand")
    phone.sees_totals(2, 1, 1)


def test_waiting_hands_are_matched_with_their_twins_whatever_their_numbers(game, phones):
    (phone,) = phones(1)
    phone.context.set_offline(True)
    for count in (1, 2, 4):
        game.play(out="Ann", left={"Bo": count, "Cy": count})
    score(phone, "Ann", "2 Next 2")
    score(phone, "Ann", "4 Next 4")
    phone.context.set_offline(False)
    for number in (2, 3):
        phone.sees(f"Is this the same as hand {number}?")
        phone.tap("The same hand")
    score(phone, "Ann", "8 Next 8")
    phone.sees_totals(0, 15, 15)


def test_hands_that_wait_behind_the_last_one_go_to_the_rematch(api, phones):
    game = api.start(target=10)
    (phone,) = phones(1)
    phone.context.set_offline(True)
    for counts in ("1 0 Next 1", "2 Next 3", "4 Next 5"):
        score(phone, "Ann", counts)
    phone.context.set_offline(False)
    phone.tap("Put it in the next game")
    phone.sees_totals(0, 6, 8)
    assert game.totals == {"Ann": 0, "Bo": 10, "Cy": 1}


def test_a_hand_taken_back_while_the_server_is_frozen_never_counts(app, game, phones):
    (phone,) = phones(1)
    app.thawed.clear()
    score(phone, "Ann", "1 Next 2")
    phone.tap("Take back", phone.page.get_by_label("Bo: Cards left"))
    phone.keys("7")
    phone.save()
    app.thawed.set()
    phone.sees_totals(0, 7, 2)
    expect(phone.page.locator(".outbox")).to_be_hidden()
    assert points(game, "Bo") == [7]


def test_a_hand_for_a_deleted_game_can_be_discarded(api, game, phones, handset):
    (phone,) = phones(1)
    host = handset(api.tokens["host"])
    phone.context.set_offline(True)
    score(phone, "Ann", "1 Next 2")
    host.tap(host.page.get_by_label("More"), "Delete")
    phone.context.set_offline(False)
    phone.sees("The host has deleted this game")
    phone.tap("Discard it")
    phone.sees("Who's playing?")


def test_send_says_when_it_has_not_gone(game, phones):
    (bo,) = phones(1)
    bo.go("/group").tap("Bo", "Ann")
    bo.context.set_offline(True)
    bo.keys("1 2 Send")
    bo.sees("Not sent yet")
    bo.context.set_offline(False)
    bo.sees("Sent.")


def test_in_500_each_player_counts_in_their_own_way(api, phones):
    game = api.start("rummy500")
    ann, bo = phones(2)
    ann.go("/group").tap("Ann", "Ann")
    bo.go("/group").tap("Bo")
    ann.keys("8 5 Send")
    bo.tap("Melded and held")
    bo.sees("score 85")
    bo.keys("5 0 Next 1 5 Send")
    ann.sees("melded 50 · held 15")
    ann.tap(ann.page.get_by_label("Cy: Score"))
    ann.keys("Minus 2 0")
    ann.save()
    assert game.totals == {"Ann": 85, "Bo": 35, "Cy": -20}
    open_cell(bo, "35")
    bo.sees("score 85")


def test_a_change_of_who_went_out_from_another_phone_is_not_saved_unread(api, phones):
    game = api.start("gin", ["Ann", "Bo"])
    scorer, other = phones(2)
    scorer.tap("Ann")
    scorer.keys("4 Next 9")
    other.sees("Ann 4")
    other.tap("Bo")
    scorer.sees("This hand was changed elsewhere to “Bo knocked”")
    scorer.tap("Save")
    expect(scorer.page.locator(".pad-status.is-error")).to_be_visible()
    scorer.page.get_by_label("Who knocked?").select_option(label="Ann knocked")
    scorer.save()
    assert game.totals == {"Ann": 5, "Bo": 0}


def test_a_restore_offers_no_hand_that_was_undone_and_points_out_a_lost_undo(app, game, phones):
    (phone,) = phones(1)
    score(phone, "Ann", "9 Next 2")
    copy = app.back_up()
    for counts in ("8 Next 2", "1 9 Next 2"):
        with phone.page.expect_response("**/receipts"):
            phone.tap("Undo")
        score(phone, "Ann", counts)
    app.restore(copy)
    phone.sees("The backup is from before hand 1 was last fixed or undone")
    phone.sees("Bo 19")
    expect(phone.page.locator(".outbox")).not_to_contain_text("Bo 8")


def test_an_answer_covers_the_spot_where_the_next_question_will_be(app, game, phones):
    (phone,) = phones(1)
    phone.context.set_offline(True)
    score(phone, "Ann", "1 Next 2")
    game.play(out="Ann", left={"Bo": 5, "Cy": 5})
    phone.context.set_offline(False)
    phone.sees("was saved twice")
    stop_clock(phone)
    phone.tap("Keep the sheet's")
    expect(phone.page.locator(".tap-cover")).to_be_attached()


def test_a_question_holds_up_no_count_and_goes_once_the_sheet_agrees(game, phones):
    host, bo = phones(2)
    bo.go("/group").tap("Bo", "Ann")
    bo.keys("3")
    game.play(out="Ann", left={"Bo": 35, "Cy": 5})
    bo.sees("was saved without your count")
    bo.tap("Cy")
    bo.keys("1 2 Send")
    host.sees("Cy went out · Bo 12")
    game.call("PUT", "/hands/1", {"out": "Ann", "left": {"Bo": 3, "Cy": 5}})
    bo.tap("Back to the sheet")
    expect(bo.page.locator(".outbox")).to_be_hidden()


def test_a_sleeper_whose_count_was_saved_undone_and_saved_again_is_only_told_of_a_fix(game, phones):
    (bo,) = phones(1)
    bo.go("/group").tap("Bo", "Ann")
    with bo.page.expect_response(lambda answer: "left-1=35" in (answer.request.post_data or "")):
        bo.keys("3 5 Send")
    sleep(bo)
    game.play(out="Ann", left={"Bo": 35, "Cy": 7})
    game.call("DELETE", "/hands/1")
    game.play(out="Ann", left={"Bo": 35, "Cy": 17})
    game.call("PUT", "/hands/2", {"out": "Ann", "left": {"Bo": 53, "Cy": 17}})
    wake(bo)
    bo.sees("Bo 35 is now 53")
    expect(bo.page.locator(".outbox")).to_be_hidden()


def test_phones_at_an_unplayed_rematch_follow_the_table_back(api, game, phones):
    api.start()
    (phone,) = phones(1)
    phone.sees_totals(0, 0, 0)
    game.play(out="Ann", left={"Bo": 1, "Cy": 2})
    phone.sees_totals(0, 1, 2)
