"""The views, with one module and one `blueprint` for each subject. Start with `scoreboard.py`.

A view reads a form, calls the ledger, and renders a template. A new blueprint goes in `BLUEPRINTS`
in `web/app.py`.
"""
