from playwright.sync_api import expect

from tests.photo.scenes import HAND, MELDS, picture_of, row, saved

KEY = "Photo of the cards"


def take(phone, cards, key=KEY):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap(key)
    content = saved(picture_of(cards))
    chooser.value.set_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content})


def card(phone, action, name):
    """Sure or in doubt."""
    return phone.page.get_by_role("dialog").get_by_role("button", name=f"{action} {name}")


def test_photos_fill_the_pads_boxes_and_only_save_saves(api, handset):
    game = api.start("rummy500", ["Ann", "Bo"])
    phone = handset(api.tokens["player"]).go(game.url)
    dialog, box = phone.page.get_by_role("dialog"), phone.page.locator(".pad input.is-current")
    phone.tap(phone.page.locator("[data-opener]").first, "Melded and held")
    take(phone, MELDS)
    expect(box).to_have_value("5♥ 6♥ 7♥ / K♠ K♦ K♣ / 8♣ 9♣ 10♣")
    phone.sees("9 cards = 75")
    phone.check_page()
    phone.tap("Done")
    phone.turn_to("Bo")
    phone.tap("Melded nothing", phone.page.get_by_label("Bo: Held", exact=True))

    phone.keys("7")
    take(phone, HAND)
    expect(box).to_have_value("K 9 4 3")
    phone.tap("Take back")
    expect(box).to_have_value("7")

    take(phone, [])
    phone.sees("No cards were found")
    take(phone, HAND, "Retake")
    phone.tap(card(phone, "Remove", "K♠"), card(phone, "Change", "9♥"))
    phone.tap(dialog.get_by_role("button", name="8", exact=True), "Add a missed card")
    phone.tap(dialog.get_by_role("button", name="2", exact=True), "Finished")
    phone.sees("4 cards = 17")
    phone.page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    phone.tap(KEY)
    take(phone, row("QD 6S", 1, 1), "Add a photo")
    expect(box).to_have_value("8 4 3 2 Q 6")
    phone.tap("Done")
    assert game.sheet["hands"] == []
    phone.save()
    phone.sees_totals(75, "−33")


def test_a_watcher_asks_the_referee_by_photo_and_a_second_of_the_same_cards_replaces(api, handset):
    phone = handset(api.tokens["watch"]).go(f"/referee?table={api.start().id}")
    box = phone.page.locator("[data-keypad]")
    phone.cards("5H 6H")
    take(phone, row("5H 6H 7H", 1, 1))
    expect(box).to_have_value("5♥ 6♥ 7♥")
    phone.tap("Keep the earlier 2")
    expect(box).to_have_value("5♥ 6♥ 5♥ 6♥ 7♥")
    phone.tap("Keep the earlier 2", "Done")
    expect(phone.page.locator(".verdict h2")).to_have_text("A run, worth 18")


def test_a_photo_never_overwrites_what_another_phone_did_meanwhile(api, handset):
    game = api.start()
    phone = handset(api.tokens["player"]).go(game.url)
    phone.tap(phone.page.locator("[data-opener]").first)
    take(phone, HAND)
    phone.sees("4 cards = 26")
    game.play(out="Bo", left={"Ann": 5, "Cy": 9})
    expect(phone.page.locator(".side-total:not(.is-pencilled)")).to_have_text(["5", "0", "9"])
    phone.tap(card(phone, "Remove", "K♠"))
    phone.sees("Another phone has changed this box")
