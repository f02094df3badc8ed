def test_the_referee_takes_a_card_a_tap_and_knows_each_sides_minimum(api, handset):
    game = api.start("canasta", ["Ann", "Bo", "Cy", "Di"])
    counts = {"melded": {"Ann": 400, "Bo": 90}, "left": {"Ann": 5, "Bo": 40}}
    game.play(out="Cy", natural={"Ann": 3}, **counts)
    phone = handset(api.tokens["player"]).go(f"/referee/opening?table={game.id}")
    phone.keys("9 A A A Next")
    phone.tap("Ann & Cy")
    phone.sees("The best melds count 60, and it takes 90 to open.")
