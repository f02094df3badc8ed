"""Serves an installed command, scores a hand and opens its pages: score_a_hand.py COMMAND"""

import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

opener = build_opener(ProxyHandler({}))


def fetch(address, token=None, body=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(address, body and json.dumps(body).encode(), headers)
    with opener.open(request, timeout=30) as response:
        return response.read()


def score_a_hand(site):
    def post(path, body, token=None):
        return json.loads(fetch(f"{site}/api{path}", token, body))

    token = post("/groups", {"name": "Fridays"})["tokens"]["player"]
    game = post("/games", {"game": "straight", "players": ["Ann", "Bo"]}, token)
    sheet = post(f"/games/{game['id']}/hands", {"out": "Ann", "left": {"Bo": "K Q 3"}}, token)
    assert sheet["totals"] == {"Ann": 0, "Bo": 23}, sheet

    # What a wheel loses first: templates, static files and the rulebook's texts.
    page = fetch(site + sheet["url"], token).decode()
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert "Ann" in page
    assert files
    assert all(fetch(site + path) for path in files)
    assert post("/referee/ask", {"game": "straight", "question": "Is the ace high?"})["answers"]


def main():
    command = [sys.argv[1], "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            score_a_hand(re.search(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()
    print("The installed wheel scored a hand.")


if __name__ == "__main__":
    main()
