from itertools import product

import pytest
import wtforms
from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, StringField, TextAreaField

from scorekeeper.web.forms import Form

TYPED = ["", "K K K", "\nA", "\"'></textarea><b>&amp;"]


def read(html):
    """As a browser would, which drops a textarea's first line break."""
    tag = BeautifulSoup(html, "html.parser").find()
    return tag.name, tag.attrs, tag.text.removeprefix("\r").removeprefix("\n")


@pytest.mark.parametrize(
    ("kind", "typed"),
    [*product([StringField, TextAreaField], TYPED), (BooleanField, "y"), (BooleanField, None)],
)
def test_a_control_is_drawn_as_wtforms_would_draw_it(kind, typed):
    def draw(base):
        sent = MultiDict({} if typed is None else {"it": typed})
        form = type("One", (base,), {"it": kind(render_kw={"rows": 2})})(sent)
        return form.it(id="one", aria_label=typed or "it", autofocus=True, disabled=False)

    assert read(draw(Form)) == read(draw(wtforms.Form))
