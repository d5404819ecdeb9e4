"""The recipes in the hosting manual, so that tests run the very text that people copy."""

import re

from tests.helpers.checkout import CHECKOUT

HOSTING = CHECKOUT / "docs" / "hosting.md"


def recipe(language: str) -> str:
    """The manual's one block of code in this language."""
    manual = HOSTING.read_text(encoding="utf-8")
    (block,) = re.findall(f"```{language}\n(.*?)```", manual, re.DOTALL)
    return str(block)
