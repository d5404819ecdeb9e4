"""The forms, one module a subject. Their fields call the game's own parsers."""
