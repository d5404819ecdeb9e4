"""Checking a discard, without a script."""

from tests.helpers.phones import words

CALLED = "/meld?discard=1&cards=5H 6H 7H&add=8H"


def test_the_form_keeps_asking_about_a_discard(phone, game):
    form = phone.form(game.path + "/meld?discard=1")
    assert "discard" in form.fields
    assert words(game.get(CALLED), ".verdict").startswith("✓ Rummy can be called.")
    refused = game.get("/meld?discard=1&add=banana")
    assert refused.status_code == 422
    assert "The discard" in words(refused, "#answer")


def test_the_verdict_follows_the_tables_call(phone):
    assert words(phone.start(call="stop").get(CALLED), ".verdict").startswith("✓ Stop can be")
    no_call = phone.start(call="none")
    assert "no call" in words(no_call.get("/meld?discard=1"), ".verdict")
    assert "discard?" not in words(no_call.get("/meld"))


def test_a_house_rule_that_the_verdict_rests_on_comes_first(phone, game):
    phone.post(game.table + "/house-rules", text="Aces go round.", replaces="wrap")
    verdict = words(game.get("/meld?discard=1&cards=QH KH AH&add=2H"), ".verdict")
    assert verdict.startswith("Go by your table’s rule: Aces go round.")
    assert "cannot be called" not in verdict
    assert "Aces go round" not in words(game.get(CALLED))
    phone.post(game.table + "/house-rules", text="Only Nana calls.", replaces="call-rummy")
    assert "Only Nana calls." in words(game.get(CALLED), ".verdict")


def test_a_decision_on_the_subject_is_shown_with_its_question(phone, game):
    phone.post(game.table + "/house-rules", text="It is fine.", question="Is king ace two a run?")
    verdict = words(game.get("/meld?discard=1&cards=QH KH AH&add=2H"), ".verdict")
    assert "Is king ace two a run?" in verdict
    assert "It is fine." in verdict


def test_the_json_is_still_about_the_lay_off(phone):
    query = "/meld.json?cards=5H 6H 7H&add=8H&call=none"
    assert phone.get(query + "&discard=1").json == phone.get(query).json
