"""What a phone downloads, and how soon it shows a tap."""

import random
from statistics import median

from benchmarks.answers import any_hand, game_under_way
from benchmarks.serving import Client, seconds_for, serving, show
from tests.browser.harness import HOST, NO_CHROMIUM, Handset, chromium, find_chromium

SLOWDOWN, TAPS, HANDS_FOLLOWED = 4, 30, 8

# From the click to the end of the next frame, which is the one that shows it.
TIME_TAPS = """() => {
    window.shown = [];
    addEventListener("click", (event) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => shown.push(performance.now() - event.timeStamp);
        port2.postMessage(null);
    }), true);
}"""


def report(seed: int) -> None:
    if not find_chromium():
        print(f"  {NO_CHROMIUM}")
        return
    rng = random.Random(seed)
    with serving() as server, chromium() as browser:
        client, site = Client(server).found_group(), f"http://{HOST}:{server.port}"
        game = game_under_way(client, rng, hands=15)
        phone = Handset(browser, site)
        phone.context.add_cookies(Handset(browser, site, client.token).context.cookies())
        tools, sizes = phone.context.new_cdp_session(phone.page), []
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        tools.send("Network.enable")
        for load in ("Cold", "Warm"):
            sizes.clear()
            phone.page.goto(game, wait_until="networkidle")
            fetched = [size for size in sizes if size]
            figures = f"{sum(fetched) / 1000:.1f} KB", f"{len(fetched)} requests"
            show(f"{load} load of the sheet, with its first poll", *figures)
            phone.page.goto("about:blank")

        phone.go(game)
        delays = []
        for _ in range(HANDS_FOLLOWED):
            phone.page.wait_for_timeout(rng.uniform(0, 500))
            number = client.api(f"{game}/hands", any_hand(rng))["next_number"]
            shown_there = phone.page.get_by_text(f"Hand {number} ·").wait_for
            delays.append(seconds_for(shown_there))
        show("Another phone's hand appears", f"slowest {max(delays):.1f} s")

        phone.tap("Ann")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for label, keys in (
            ("a figure", lambda: f"{rng.randint(1, 9)}"),
            ("Next", lambda: "Next"),
        ):
            phone.page.reload()
            phone.page.evaluate(TIME_TAPS)
            for _ in range(TAPS):
                phone.keys(keys())
                phone.page.wait_for_timeout(100)
            shown = phone.page.evaluate("shown")
            figures = f"median {median(shown):.0f} ms", f"slowest {max(shown):.0f} ms"
            show(f"A tap on {label}, CPU slowed {SLOWDOWN}×", *figures)
