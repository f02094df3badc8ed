"""Several tables, and the television."""

LONG_NAMES = ["Grandma Josephine", "Grandma Margaret", "Christopher", "Christophe", *"WXYZ"]
FITS = "document.documentElement.scrollHeight <= innerHeight"


def test_a_players_phone_and_the_television_follow_as_tables_start(api, handset):
    north = api.start("tally", ["Ann", "Bo", "Cy"])
    api.start("gin", ["Ed", "Flo"]).call("POST", "/finish")
    api.start("gin", ["Gus", "Hal"])
    screen = handset(api.tokens["watch"], width=1280, height=720)
    screen.tap("Scoreboard of all tables")
    anns = handset(api.tokens["player"])
    anns.tap(anns.page.locator(".table-card").first)
    anns.page.wait_for_url(f"**{north.url}")
    anns.go("/group").tap("Ann")
    hers = api.start("straight", ["Ed", "Flo", "Ann", "Ivy"])
    anns.page.wait_for_url(f"**{hers.url}")
    screen.sees("Ivy")
    assert screen.page.evaluate(FITS)


def test_eight_players_and_their_chart_fit_a_television(api, handset):
    game = api.start("tally", LONG_NAMES)
    for hand in (1, 2):
        game.play(points={name: 70 * hand + seat for seat, name in enumerate(LONG_NAMES)})
    screen = handset(api.tokens["watch"], width=1280).go(f"{game.url}/board")
    for width, height in ((960, 540), (1280, 720), (1920, 1080)):
        screen.page.set_viewport_size({"width": width, "height": height})
        assert screen.page.evaluate(FITS)
        assert screen.page.locator(".chart-plot").bounding_box()["height"] > height / 6
    assert len(set(screen.page.locator(".side-name").all_inner_texts())) == len(LONG_NAMES)
