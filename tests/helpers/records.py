"""Reading the record book's page."""

from tests.helpers.phones import page


def lines(response, selector):
    return [" ".join(part.text.split()) for part in page(response).select(selector)]


def standings(response):
    """Each person's name, wins, games, points and streak, without the small figures below them."""
    rows = page(response).select(".tally tbody tr")
    for row in rows:
        for small in row.select("small"):
            small.decompose()
    return [" ".join(row.text.split()) for row in rows]
