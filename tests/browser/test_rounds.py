from playwright.sync_api import expect


def test_a_round_takes_nine_taps_and_the_rounds_can_be_edited_in_play(api, handset):
    game = api.start("liverpool", ["Ann", "Bo", "Cy", "Di"])
    phone = handset(api.tokens["player"]).go(game.url)
    with phone.budget(9):
        phone.tap("Ann")
        phone.keys("2 3 Next 7 Next 4 1")
        phone.save()
    phone.sees("Round 2 of 7")
    phone.tap("Bo")
    phone.page.get_by_label("Did anyone cut exactly?").select_option(label="Di cut exactly")
    phone.keys("5 Next 5 Next 5")
    phone.save()
    phone.sees_totals(5, 23, 12, "−4")
    phone.check_page()

    phone.go(f"{game.url}/rules")
    third = phone.page.locator(".rounds-editor summary").nth(2)
    phone.tap(third)
    phone.page.get_by_label("Meld 3 of round 3").select_option(label="Set of 3")
    expect(third).to_contain_text("Deal 10 · Run of 4 · Run of 4 · Set of 3")
    phone.check_page()
    phone.tap("From the next hand")
    phone.go(game.url).sees("A set of 3 and two runs of 4")
