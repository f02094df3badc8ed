import io
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from PIL import Image, ImageFilter

from companion.photo.extra import MOST_BYTES
from companion.photo.reading import Reading
from companion.store.database import db
from companion.web.api.photo import MOST_PHOTOS
from tests.clients import Api, Phone
from tests.photo.scenes import HAND, MELDS, picture_of, row, saved, scene

SMALL = saved(Image.new("RGB", (40, 30)))


def send(api, content, query="", **fields):
    return api.call("POST", f"/photo{query}", data={"file": (io.BytesIO(content), "a"), **fields})


def read(api, picture, query="", **fields):
    response = send(api, saved(picture), query, **fields)
    assert response.status_code == 200, response.json
    return response.json


def codes(answer):
    return " ".join(each["card"] for each in answer["cards"])


@pytest.mark.parametrize("four_corners", [False, True])
def test_a_fan_gives_each_card_once_in_order(api, four_corners):
    answer = read(api.with_role("watch"), picture_of(HAND, four_corners=four_corners))
    assert codes(answer) == "KS 9H 4C 3D"
    assert (answer["melds"], answer["advice"]) == (False, None)


def test_a_box_is_around_an_index_in_the_pixels_of_the_whole_upright_picture(api):
    picture, labels = scene(HAND)
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = picture.resize((4000, 3000), Image.Resampling.BILINEAR).rotate(90, expand=True)
    answer = send(api, saved(stored, exif=exif)).json
    assert (answer["size"], codes(answer)) == ([4000, 3000], "KS 9H 4C 3D")
    for each in answer["cards"]:
        left, top, right, bottom = each["box"]
        poses = [label.pose.scaled(4) for label in labels if label.card.code == each["card"]]
        assert any(left < pose.x < right and top < pose.y < bottom for pose in poses)
        assert 1 < (bottom - top) / poses[0].length < 2


def test_two_decks_show_two_sevens_and_one_cards_two_corners_are_one(api):
    two, one = picture_of(row("7H 7H", 1, 1, step=1.3)), picture_of(row("7H", 1, 1))
    assert codes(read(api, two, decks="2")) == "7H 7H"
    assert codes(read(api, one, decks="2")) == codes(read(api, two)) == "7H"
    assert codes(read(api, two, f"?table={api.start(decks=2).id}")) == "7H 7H"


def test_a_joker_keeps_its_place_and_is_left_out_where_the_table_has_none(api):
    picture = picture_of(row("5H JK 7H", 1, 1, step=0.3))
    answer = read(api, picture, f"?table={api.start('rummy500', jokers=2).id}")
    assert (codes(answer), answer["melds"]) == ("5H JK 7H", True)
    answer = read(api, picture, f"?table={api.start('rummy500', jokers=0).id}")
    assert (codes(answer), answer["melds"]) == ("5H 7H", False)
    assert "the joker" in answer["advice"]


def test_groups_are_melds_only_when_every_one_is_legal_at_the_table(api):
    answer = read(api, picture_of(MELDS), "?game=rummy500")
    assert (codes(answer), answer["melds"]) == ("5H 6H 7H KS KD KC 8C 9C 10C", True)
    assert [each["group"] for each in answer["cards"]] == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    high_ace = picture_of([*MELDS[:3], *row("QS KS AS", 2.7, 0.5)])
    assert read(api, high_ace, "?game=rummy500")["melds"]
    assert not read(api, high_ace, "?game=straight")["melds"]


@pytest.mark.parametrize(
    ("cards", "spoil", "said"),
    [
        ([], lambda picture: picture, "No cards were found"),
        (HAND, lambda picture: picture.point(lambda level: level // 100), "too dark"),
        (HAND, lambda picture: picture.filter(ImageFilter.GaussianBlur(16)), "blurred"),
    ],
    ids=["empty", "dark", "blurred"],
)
def test_a_photo_that_cannot_be_read_gets_a_sentence(api, cards, spoil, said):
    answer = read(api, spoil(picture_of(cards)))
    assert not any(each["sure"] for each in answer["cards"])
    assert said in answer["advice"]


def test_a_dim_photo_whose_cards_can_be_read_is_read(api):
    assert codes(read(api, picture_of(HAND).point(lambda level: level // 4))) == "KS 9H 4C 3D"


@pytest.mark.parametrize("size", [(1, 1), (3000, 1), (1, 3000)])
def test_a_sliver_of_a_picture_has_no_cards(api, size):
    assert read(api, Image.new("RGB", size, "white"))["cards"] == []


def test_bad_requests_are_refused_with_their_cause(api):
    for response, status, said in [
        (api.call("POST", "/photo"), 422, "“file”"),
        (send(api, b"no picture"), 422, "not a picture"),
        *((send(api, SMALL, decks=decks), 422, "“decks”") for decks in ("0", "9", "two")),
        (send(api, bytes(MOST_BYTES)), 413, "under 20 MB"),
        (send(api, saved(Image.new("1", (5000, 5000)), "PNG")), 413, "megapixels"),
    ]:
        assert response.status_code == status
        assert said in response.json["error"]


def test_it_needs_a_link_and_reaches_no_other_groups_table(app, api):
    assert send(Api(app, {"host": "made-up"}), SMALL).status_code == 401
    theirs = Api.for_new_group(app).start()
    assert send(api, SMALL, f"?table={theirs.id}").status_code == 404


def test_only_a_page_with_a_link_on_a_server_that_reads_has_the_key(make_app, app, api, phone):
    pages = api.start().url, "/referee?game=straight"
    assert all('id="camera"' in phone.get(page).text for page in pages)
    assert 'id="camera"' not in Phone(app).get(pages[1]).text
    plain = make_app(READS_PHOTOS=False)
    assert not any('id="camera"' in Phone(plain, api.tokens["host"]).get(p).text for p in pages)
    assert send(Api(plain, api.tokens), SMALL).status_code == 501


def test_an_extra_that_does_not_load_takes_the_key_away(api, phone, monkeypatch):
    monkeypatch.setitem(sys.modules, "companion.photo.reading", None)
    assert send(api, SMALL).status_code == 501
    assert 'id="camera"' not in phone.get(api.start().url).text


def test_starting_the_server_loads_none_of_the_extra(tmp_path):
    script = (
        "import sys, companion, companion.cli.server\n"
        "assert companion.create_app({'DATA': sys.argv[1]}).config['READS_PHOTOS']\n"
        "assert not {'numpy', 'onnxruntime', 'PIL'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


def test_photos_wait_with_no_connection_and_one_too_many_is_answered_at_once(app, api, monkeypatch):
    game, go = api.start(), threading.Event()

    def slow(*_):
        go.wait(30)
        return Reading((1, 1), [], False, None)

    monkeypatch.setattr("companion.photo.reading.read_photo", slow)
    with ThreadPoolExecutor(MOST_PHOTOS + 1) as pool, app.app_context():
        sent = [pool.submit(send, Api(app, api.tokens), SMALL) for _ in range(MOST_PHOTOS + 1)]
        busy = next(as_completed(sent)).result()
        connections = db.engine.pool.checkedout()
        game.play(out="Ann", left={"Bo": 5, "Cy": 9})
        go.set()
    assert (busy.status_code, busy.headers["Retry-After"], connections) == (429, "2", 0)
    assert sorted(each.result().status_code for each in sent) == [200] * MOST_PHOTOS + [429]
