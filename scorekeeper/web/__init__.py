"""The Flask app. Start with `app.py`, which lists every blueprint, hook and template global.

- `pages/` has the views, `forms/` their forms, and `display/` what only templates use.
- `context.py`, `security.py`, `release.py` and `errors.py` hold the hooks around every request.
- The views share `urls.py`, `phone.py` (the cookie), `repeats.py` (a form sent twice),
  `known_tables.py`, `rules_in_force.py` and `game_calendar.py`.
"""
