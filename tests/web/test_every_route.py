"""What must hold at every address. A new route is covered as soon as it exists."""

import re
import unicodedata
from random import Random

import pytest

from scorekeeper.web.pages import scoreboard
from tests.helpers.games import REFERENCE_HAND
from tests.helpers.junk import ACCENTS, MARKUP, forms, routes
from tests.helpers.phones import Form, Phone, page, words


def tokens(game):
    watch = re.search(r"/w/(\w+)", game.phone.get(game.table + "/invite").text)[1]
    return game.table.removeprefix("/t/"), watch


def lets_markup_through(response):
    """In the raw text, since a parser forgives a tag that is never closed."""
    drawn = response.mimetype in ("text/html", "image/svg+xml")
    return drawn and "<x-evil" in response.text.lower()


def state(game):
    return [game.phone.get(game.table + path).data for path in (".json", "/version")]


@pytest.fixture
def full(phone):
    """A table with something of every kind, and markup wherever text can go."""
    game = phone.start([MARKUP, "Bob", "Cy", "=Dee\x1b[2J"])
    game.play([*REFERENCE_HAND[:3], ("", "AC")], [1, 2, 3, 4])
    game.do("/adjustments", seat=1, points="+5", note=MARKUP)
    phone.post(game.table + "/house-rules", text=MARKUP + " wrap")
    return game


def test_nothing_is_written_without_a_csrf_token(app, full):
    before = state(full)
    for path in routes(app, "POST", tokens(full)[0]):
        assert full.phone.client.post(path, data={"seat": 1, "net": 5}).status_code == 400, path
    assert state(full) == before


def test_reading_never_writes(app, full):
    before = state(full)
    for path in routes(app, "GET", tokens(full)[0]):
        for method in ("GET", "HEAD", "OPTIONS"):
            full.phone.client.open(path + "?seat=1", method=method, data={"name": "Zed"})
    assert state(full) == before


def test_a_watch_token_opens_nothing_of_the_table_and_writes_nothing(app, full):
    before, watch, watcher = state(full), tokens(full)[1], Phone(app)
    for path in routes(app, "GET", watch, "/t/"):
        assert watcher.get(path).status_code == 404, path
    for path in routes(app, "POST", watch, "/t/") + routes(app, "GET", watch, "/w/"):
        assert watcher.post(path, seat=1, net=5).status_code in (404, 405), path
    assert state(full) == before


def test_one_tables_link_neither_shows_nor_changes_another(app, full):
    before, stranger = state(full), Phone(app)
    own = stranger.start(["Yan", "Zed"]).play([1, 2])
    for path in routes(app, "GET", tokens(own)[0]):
        text = stranger.get(path + "?seat=1&q=wrap").text
        assert not any(secret in text for secret in ("x-evil", *tokens(full))), path
    # These are the only ids that tables draw from one sequence.
    rule = page(full.phone.get(full.table + "/house-rules")).select_one("a[href*=house-rules]")[
        "href"
    ]
    pages = full.get("/adjustments").text + full.phone.get(rule).text
    theirs = re.findall(r'action="/t/\w+([^"]+/\d+/delete)"', pages)
    assert len(theirs) == 2
    for path in theirs:
        stranger.post(own.table + path)
    assert stranger.post(rule.replace(full.table, own.table), text="Mine").status_code == 404
    for path in routes(app, "POST", "TOKEN", "/t/"):
        fresh = tokens(stranger.start(["Yan", "Zed"]).play([1, 2]))[0]
        stranger.post(path.replace("TOKEN", fresh), seat=1, name="Q", net=9, revision=1, text="t")
    assert state(full) == before


def test_peoples_text_stays_text_and_links_stay_private(app, full):
    token, watch = tokens(full)
    query = {"seat": 1, "q": MARKUP + " wrap", "melded": MARKUP, "cards": MARKUP}
    shown = 0
    for path in routes(app, "GET", token) + routes(app, "GET", watch, "/w/"):
        response = full.phone.get(path, query_string=query)
        assert "x-evil" not in str(response.headers), path
        assert not lets_markup_through(response), path
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        if response.mimetype == "text/html":
            html = page(response)
            assert not html.select("x-evil, [style], [onclick]"), path
            inline = html.select("script:not([src])")
            assert all(script["type"] == "application/json" for script in inline), path
            assert "\x1b" not in response.text
            assert "default-src 'self'" in response.headers["Content-Security-Policy"]
            assert response.headers["Referrer-Policy"] == "same-origin"
            assert response.headers["X-Robots-Tag"] == "noindex"
            shown += MARKUP in html.text
    assert shown >= 15
    assert len(bytes.fromhex(token)) == len(bytes.fromhex(watch)) == 16


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_no_form_or_query_ever_gives_a_server_error(app, phone, seed):
    random, statuses = Random(seed), set()
    for _ in range(10):
        token = tokens(phone.start(4).play(REFERENCE_HAND, [1, 2, None, None]))[0]
        for method, path, fields in forms(app, random):
            path = path.replace("TOKEN", token)
            if method == "GET":
                response = phone.get(path, query_string=fields)
            else:
                response = phone.post(path, **fields)
            assert response.status_code < 500, (method, path, fields)
            assert not lets_markup_through(response), (method, path, fields)
            statuses.add(response.status_code)
    assert statuses >= {200, 303, 404, 422}


def test_a_request_past_the_limit_is_refused(phone, game):
    assert game.post("/hands/1/edit", seat=1, net="5", pad="x" * 65_536).status_code == 413
    assert phone.upload(b"Ann,Bob\n1,2" + b" " * 20 * 1024 * 1024).status_code == 413
    assert game.json["hands"] == []


def test_a_lost_cookie_keeps_the_input_for_another_try_but_not_for_another_site(phone, game):
    form = game.form(1, 1)
    phone.client.delete_cookie("scorekeeper")
    forged = phone.client.post(form.action, data=form.fields, headers={"Origin": "http://x.test"})
    assert not page(forged).form
    response = form.send(melded="K K K")
    assert response.status_code == 400
    Form(phone, response, "form").send()
    assert game.json["hands"][0]["entries"][0]["points"] == 30


def test_a_crash_is_logged_without_the_link(game, monkeypatch, caplog):
    monkeypatch.setattr(scoreboard, "live_scoreboard", None)
    response = game.get()
    assert "Everything saved before is safe" in words(response)
    assert "/t/TOKEN/games/1" in caplog.text
    assert tokens(game)[0] not in caplog.text


@pytest.mark.parametrize(
    ("proxies", "address"), [("0", "http://den.test"), ("1", "https://out.test")]
)
def test_forwarded_headers_are_trusted_only_when_configured(make_app, proxies, address):
    app = make_app(proxies=proxies)
    table = Phone(app).start().table
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "out.test"}
    response = app.test_client().get(table + "/invite", "http://den.test", headers=forwarded)
    assert page(response).select_one(".copyable")["href"] == address + table
    assert ("Secure" in response.headers["Set-Cookie"]) == address.startswith("https")


def test_a_long_run_of_accents_is_never_sorted_whole(phone, game, monkeypatch):
    """That takes quadratic time, during which no other thread runs."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    exported = phone.get(game.table + ".json").text
    refusals = [
        phone.upload(f"Ann,Bob\n1,2\n3,{ACCENTS}".encode()),
        phone.upload(exported.replace("Ann", ACCENTS).encode()),
        game.post("/player", seat=1, name=ACCENTS),
        *(game.post("/hands/1/edit", seat=1, **{field: ACCENTS}) for field in ("net", "melded")),
        phone.get("/rules", query_string={"q": ACCENTS}),
    ]
    assert {response.status_code for response in refusals} == {422}
    assert max(lengths) == 1000
