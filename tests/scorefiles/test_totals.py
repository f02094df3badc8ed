"""Rows of totals, and files of running totals."""

import pytest

from companion.scorefiles import Answers, Doubt, Reason, read_scores


def doubts(reading):
    return [question.doubt for question in reading.questions]


def totals_rows(reading):
    return [aside.row for aside in reading.set_aside if aside.reason is Reason.TOTALS]


def test_totals_that_disagree_are_raised_until_the_hands_are_trusted():
    text = "Hand,Ann,Bo\n1,20,30\n2,5,10\nTotal,25,45"
    (question,) = read_scores(text).questions
    assert "row 4 give Bo 45, but the hands add up to 40" in question.text
    trusted = read_scores(text, Answers(trust_hands=True))
    assert (trusted.sums, trusted.questions) == ({"Ann": 25, "Bo": 40}, ())


@pytest.mark.parametrize("labels", [("Subtotal", "Night total", "Grand total"), ("", "", "Total")])
def test_each_night_may_have_its_own_headings_and_subtotal(labels):
    reading = read_scores(
        "Date,Ann,Bo\n14/3/25,20,30\n14/3/25,5,10\n{},25,40\n\n"
        "Date,Ann,Bo\n21/3/25,50,-5\n21/3/25,1,2\n{},51,-3\n{},76,37".format(*labels)
    )
    assert reading.sums == {"Ann": 76, "Bo": 37}
    assert (totals_rows(reading), reading.questions) == ([4, 9, 10], ())


def test_totals_may_stand_above_the_hands():
    reading = read_scores("Hand,Ann,Bo\nTotal,25,40\n1,20,30\n2,5,10")
    assert (totals_rows(reading), reading.questions) == ([2], ())


def test_a_total_pencilled_under_every_hand_is_set_aside():
    reading = read_scores("Ann,Bo\n20,30\n5,10\n25,40\n50,-5\n75,35\n10,10\n85,45")
    assert (reading.sums, totals_rows(reading)) == ({"Ann": 85, "Bo": 45}, [4, 6, 8])


def test_a_short_files_last_row_could_be_totals_or_a_hand():
    text = "Ann,Bo\n20,30\n5,10\n25,40"
    assert doubts(read_scores(text)) == [Doubt.LAST_ROW_TOTALS]
    for answer, ann in ((True, 25), (False, 50)):
        reading = read_scores(text, Answers(last_row_totals=answer))
        assert (reading.sums["Ann"], reading.questions) == (ann, ())


def test_a_numbered_hand_is_a_hand_even_when_it_equals_the_totals():
    reading = read_scores("Hand,Ann,Bo\n1,20,30\n2,5,10\n3,25,40")
    assert (len(reading.hands), reading.questions) == (3, ())


def test_an_unlabelled_total_that_was_added_wrongly_is_asked_about():
    reading = read_scores("Ann,Bo\n60,30\n45,80\n70,20\n10,65\n195,195")
    assert (doubts(reading), reading.sums["Ann"]) == ([Doubt.LAST_ROW_TOTALS], 185)


def test_a_doubtful_subtotal_is_asked_about():
    text = "Ann,Bo\n20,30\n5,10\n25,40\n\n7,-10\n3,5"
    assert doubts(read_scores(text)) == [Doubt.SUBTOTALS]
    assert len(read_scores(text, Answers(subtotals=False)).hands) == 5


def test_a_few_climbing_scores_could_be_running_totals_or_not():
    text = "Ann,Bo\n20,30\n45,50\n90,55"
    assert doubts(read_scores(text)) == [Doubt.RUNNING_TOTALS]
    for answer, ann in ((True, 90), (False, 155)):
        reading = read_scores(text, Answers(running_totals=answer))
        assert (reading.sums["Ann"], reading.questions) == (ann, ())


@pytest.mark.parametrize(("totals", "running"), [("90,55", True), ("155,135", False)])
def test_a_totals_row_settles_whether_the_scores_are_running_totals(totals, running):
    reading = read_scores(f"Hand,Ann,Bo\n1,20,30\n2,45,50\n3,90,55\nTotal,{totals}")
    assert (reading.running_totals, reading.questions) == (running, ())


def test_running_totals_start_from_zero_and_wait_for_whoever_sits_out():
    reading = read_scores("Ann,Bo\n0,0\n20,30\n,50\n45,40", Answers(running_totals=True))
    points = [hand.points for hand in reading.hands]
    assert points == [{"Ann": 20, "Bo": 30}, {"Bo": 20}, {"Ann": 25, "Bo": -10}]
    assert reading.set_aside[0].reason is Reason.START


def test_running_totals_start_again_with_each_game():
    text = "Game,Ann,Bo\n1,90,30\n1,200,90\n1,310,150\n2,40,70\n2,90,190\n2,95,300"
    assert read_scores(text, Answers(running_totals=True)).sums == {"Ann": 405, "Bo": 450}


def test_running_totals_that_start_again_unannounced_are_asked_about():
    game = "90,30\n200,90\n310,150\n400,260\n505,300\n"
    reading = read_scores("Ann,Bo\n" + game * 2)
    assert reading.sums == {"Ann": 1010, "Bo": 600}
    assert "starting again in row 7" in reading.questions[0].text


@pytest.mark.parametrize(
    "rows",
    [
        "85,10\n165,-15\n150,30",  # Both totals dip once.
        "-30,135\n30,110\n5,215\n60,190",
        "30,-10,-20\n25,12,-37\n10,-8,-2",  # Rummikub: each step has one winner.
    ],
)
def test_a_few_running_totals_are_asked_about_though_they_do_not_only_climb(rows):
    names = ["Ann", "Bo", "Cy"][: rows.split()[0].count(",") + 1]
    assert Doubt.RUNNING_TOTALS in doubts(read_scores(f"{','.join(names)}\n{rows}"))


NIGHT = ["1,90,30", "2,200,90", "3,310,150", "4,400,260"]
STEPS = [90, 110, 110, 90]


def anns(reading):
    return [hand.points["Ann"] for hand in reading.hands]


def test_hands_numbered_downwards_are_read_from_the_bottom():
    reading = read_scores("\n".join(["Hand,Ann,Bo", *NIGHT[::-1]]), Answers(running_totals=True))
    assert (anns(reading), reading.questions) == (STEPS, ())


@pytest.mark.parametrize("step", [1, -1], ids=["each night downwards", "all upside down"])
def test_a_log_with_the_newest_night_first_is_put_in_order(step):
    rows = [f"2025-03-{day},{row}" for day in (21, 14) for row in NIGHT[::step]]
    reading = read_scores("\n".join(["Date,Hand,Ann,Bo", *rows]), Answers(running_totals=True))
    assert [hand.date.day for hand in reading.hands] == [14] * 4 + [21] * 4
    assert (anns(reading), reading.questions) == (STEPS * 2, ())


def test_running_totals_that_fall_down_the_page_are_asked_about():
    text = "\n".join(["Ann,Bo", *(row[2:] for row in NIGHT[::-1])])
    assert Doubt.NEWEST_FIRST in doubts(read_scores(text))
    reading = read_scores(text, Answers(running_totals=True, newest_first=True))
    assert (anns(reading), reading.questions) == (STEPS, ())


def test_a_player_who_always_scores_more_is_no_sign_of_running_totals():
    rows = [f"{100 + 5 * (hand % 3)},{10 - 5 * (hand % 2)}" for hand in range(40)]
    reading = read_scores("\n".join(["Ann,Bo", *rows]))
    assert (reading.running_totals, reading.questions) == (False, ())
