"""The pages: each reads a form, calls the ledger, and renders a template."""
