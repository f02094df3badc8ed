"""What the new-game and house-rules screens do as they are tapped."""

from playwright.sync_api import expect


def test_a_family_sets_its_500_with_cards_names_it_and_finds_it_first(api, handset):
    api.start("straight", ["Ann", "Bo", "Cy", "Di"])
    phone = handset(api.tokens["host"]).go("/new")
    page = phone.page
    phone.tap(page.locator("[for=game-rummy500]"))
    page.locator("[name=rummy500-2]").last.check()
    phone.sees("Ann & Cy against Bo & Di")
    phone.tap(page.get_by_label("Remove player 4"))
    phone.sees("3 cannot make 2 even teams.")
    phone.tap("+ Di", "House rules")

    phone.tap(page.locator(".rank-picker label").nth(1), page.get_by_text("Special card values"))
    page.get_by_label("How cards count").select_option("fives")
    expect(page.locator("[name=values-2]")).to_have_attribute("placeholder", "5")
    page.get_by_label("A single card").first.select_option("QS")
    page.get_by_label("What that card counts").first.fill("40")
    page.get_by_label("Keep these rules under a name").fill("Gran’s 500")
    phone.check_page()
    phone.tap("Save")

    expect(page.locator(".game b").first).to_have_text("Gran’s 500")
    phone.sees("Ann & Cy against Bo & Di")
    phone.check_page()
    phone.tap("Deal")
    phone.sees("Gran’s 500")
    rules = api.call("GET", "/games/2").json["rules"]
    assert (rules["wild"], rules["values"], rules["teams"]) == (["2"], {"QS": 40}, 2)
