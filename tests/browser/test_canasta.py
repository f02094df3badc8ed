"""Canasta from a phone: a hand within its tap budget, and the referee's keys."""


def step(phone, side, box, times=1):
    phone.tap(*[phone.page.get_by_role("button", name=f"{side}: {box}, one more")] * times)


def test_a_hand_costs_its_digits_and_steps_and_one_tap_a_box(api, handset):
    game = api.start("canasta", ["Ann", "Bo", "Cy", "Di"])
    phone = handset(api.tokens["player"])
    steps, digits, boxes = 7, 10, 4
    with phone.budget(1 + steps + digits + boxes):
        phone.tap("Cy")
        step(phone, "Ann & Cy", "Natural", 2)
        step(phone, "Ann & Cy", "Mixed")
        step(phone, "Ann & Cy", "Red 3s")
        phone.keys("2 4 5 Next 3 5 Next")
        step(phone, "Bo & Di", "Mixed")
        step(phone, "Bo & Di", "Red 3s", 2)
        phone.keys("1 8 0 Next 8 5")
        phone.sees("1 mixed +300, 2 red threes +200, melded +180, held −85: 595")
        phone.save()
    phone.sees_totals(1710, 595)
    phone.sees("90 to open")

    phone.go(f"/referee/opening?table={game.id}")
    phone.keys("A 9 A A Next")
    phone.tap("Ann & Cy")
    phone.sees("The best melds count 60, and it takes 90 to open.")
