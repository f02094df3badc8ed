def test_a_pool_is_kept_by_drops_cards_and_a_re_entry(api, handset):
    game = api.start("indian", ["Ann", "Bo", "Cy", "Di"])
    phone = handset(api.tokens["player"]).go(game.url)
    with phone.budget(7):
        phone.tap("Ann", "Drop", "Drop")
        phone.keys("5 1")
        phone.save()
    phone.sees_totals(0, 20, 20, 51)

    phone.tap("Ann", "Drop", "Middle drop", "Cards")
    phone.cards("2H 3H 4H 9H 8S 5S 8C 2C 6C KC 8D 3D 5D")
    phone.tap("Next")
    phone.keys("7")
    phone.sees("No second run: counts 64")
    phone.save()
    phone.sees_totals(0, 40, 60, 115)

    phone.tap("Di re-enters on 61", "Di", "Drop", "Drop", "Drop")
    phone.save()
    phone.sees_totals(20, 60, 80, 61)
    phone.sees("re-entry")
