"""Hands that wait are pencilled onto the sheet, and into its totals once and only once."""

from tests.browser.harness import expect

# Notes every set of totals that the sheet shows, however briefly.
WATCH_TOTALS = """() => {
    window.totalsShown = new Set();
    const note = () => totalsShown.add(
        [...document.querySelectorAll(".side-total")].map((total) => total.textContent).join(" ")
    );
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""
# Modules run after a document becomes interactive.
AS_POCKET = "document.onreadystatechange = () => (document.documentElement.dataset.pocket = '')"


def score(phone, out, counts):
    phone.tap(out)
    phone.keys(counts)
    phone.save()


def sees_in_pencil(phone, label, totals, *rows):
    scores = phone.page.locator(".scores")
    expect(scores.locator("thead tr.is-pencilled")).to_have_text(label)
    expect(scores.locator(".side-total")).to_have_text(totals.split())
    expect(scores.locator("tbody .is-pencilled td")).to_have_text([c for row in rows for c in row])


def lose_answer(route):
    """The server deals with it, and the phone never hears."""
    route.request.frame.evaluate(
        "([url, body, headers]) => fetch(`${url}?`, { method: 'POST', body, headers })",
        [route.request.url, route.request.post_data, route.request.headers],
    )
    route.abort()


def test_waiting_hands_count_once_from_the_pencil_to_the_ink(api, handset):
    game = api.start()
    phone = handset(api.tokens["player"])
    page = phone.page
    phone.context.set_offline(True)
    score(phone, "Ann", "1 Next 2")
    phone.tap("Bo", "Went rummy ×2")
    phone.keys("3")
    expect(page.locator(".pad-total")).to_have_text(["→ 6", "1", "2"])
    phone.keys("Next 4")
    phone.save()
    rows = ("6", "rummy", "8"), ("out", "1", "2")
    sees_in_pencil(phone, "Provisional totals", "6 1 10", *rows)
    expect(page.locator(".notice:visible")).to_have_count(1)
    expect(page.get_by_text("No hands yet")).to_be_hidden()

    page.evaluate(WATCH_TOTALS)
    page.route("**/hands", lose_answer)
    phone.context.set_offline(False)
    expect(page.locator("[data-hand]")).to_have_count(1)
    sees_in_pencil(phone, "Provisional totals", "6 1 10", rows[0])

    page.route(f"**{game.url}", lambda route: route.abort())  # Both are saved, behind this page.
    page.unroute("**/hands")
    expect(page.locator(".outbox")).to_be_hidden()
    sees_in_pencil(phone, "Provisional totals", "6 1 10", rows[0])

    page.unroute_all()
    phone.sees_totals(6, 1, 10)
    expect(page.locator(".is-pencilled")).to_have_count(0)
    assert page.evaluate("[...totalsShown]") == ["6 1 10"]


def test_a_fix_is_pencilled_on_its_row_and_counts_until_the_hand_changes(api, handset):
    game = api.start(target=50)
    game.play(out="Ann", left={"Bo": 30, "Cy": 12})
    phone = handset(api.tokens["player"]).go(f"{game.url}/hands/1?seat=1")
    phone.page.route("**/hands/1", lambda route: route.abort())
    phone.keys("3 5 Save")
    fix = "out", "35", "12"
    sees_in_pencil(phone.go(game.url), "Provisional totals", "0 35 12", fix)
    expect(phone.page.locator("[data-hand='1'] + .is-fix")).to_be_visible()

    score(phone, "Ann", "1 5 Next 1")
    last = "out", "15", "1"
    sees_in_pencil(phone, "Provisional totals: the game may be over", "0 50 13", last, fix)
    score(phone, "Cy", "2 Next 2")
    rows = ("2", "2", "out"), last, fix
    sees_in_pencil(phone, "Provisional totals, without hand 3", "0 50 13", *rows)

    game.call("PUT", "/hands/1", {"out": "Ann", "left": {"Bo": 31, "Cy": 12}})
    sees_in_pencil(phone, "Totals, without 3 that wait", "0 31 12", *rows)


def test_a_hand_that_only_the_server_can_score_is_shown_as_typed(api, handset):
    api.start("spades", ["Ann", "Bo", "Cy", "Di"])
    phone = handset(api.tokens["player"])
    phone.context.set_offline(True)
    for keys in ("2 3 4 1", "3 4 4 2"):
        phone.tap(phone.page.locator("[data-opener]"))
        phone.keys(keys)
    phone.save()
    row = (
        "Ann bid 1Ann tricks 2Cy bid 3Cy tricks 4",
        "Bo bid 2Bo tricks 3Di bid 4Di tricks 4",
    )
    sees_in_pencil(phone, "Totals, without hand 1", "0 0", row)
    phone.tap("Take back", "Back to the sheet")
    expect(phone.page.locator(".is-pencilled")).to_have_count(0)


def test_while_the_pocket_edition_starts_a_hand_waits_with_no_word_of_a_connection(api, handset):
    game = api.start()
    phone = handset(api.tokens["player"])
    page, held = phone.page, []
    page.add_init_script(AS_POCKET)
    phone.go(game.url)
    page.route("**/hands", lambda route: held.append(route))
    page.evaluate("dispatchEvent(new Event('offline'))")
    score(phone, "Ann", "1 Next 2")
    sees_in_pencil(phone, "Provisional totals", "0 1 2", ("out", "1", "2"))
    expect(page.locator("#unreachable")).to_have_text("")
    held[0].continue_()
    phone.sees_totals(0, 1, 2)


def test_a_hand_that_arrived_though_its_page_was_left_is_not_called_unsaved(api, handset):
    game = api.start(players=["Ann", "Bo"])
    phone = handset(api.tokens["player"])
    phone.page.route("**/hands", lose_answer)
    phone.tap("Ann")
    phone.keys("2")
    phone.save()
    phone.sees("Not yet saved")
    with phone.page.expect_response("**/receipts"):
        phone.go(api.start().url)
    expect(phone.page.locator(".outbox")).to_be_hidden()
    assert len(game.sheet["hands"]) == 1
