"""One module a subject. Each has a blueprint called `pages`, which the app registers."""
