"""Drawing text fields and ticks. An entry page has dozens, and WTForms' widgets are slow."""

from collections.abc import Mapping
from html import escape
from typing import Any

from markupsafe import Markup
from wtforms import BooleanField, Field, StringField, TextAreaField
from wtforms.meta import DefaultMeta


class Controls(DefaultMeta):
    def render_field(self, field: Field, render_kw: Any) -> Any:
        given = {"name": field.name, **(field.render_kw or {}), **render_kw}
        if isinstance(field, TextAreaField):
            # A browser drops the first line break, which must not be one that was typed.
            return Markup(f"<textarea{_written(given)}>\n{escape(field.data or '')}</textarea>")
        if isinstance(field, StringField):
            given = {"type": "text", "value": field.data or ""} | given
        elif isinstance(field, BooleanField):
            given |= {"type": "checkbox", "value": "y", "checked": field.data}
        else:
            return super().render_field(field, render_kw)
        return Markup(f"<input{_written(given)}>")


def _written(attributes: Mapping[str, Any]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name.replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not False
    )
