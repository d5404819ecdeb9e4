"""The WTForms forms, named after the pages that use them. Start with `base.py`.

Their fields call the game's own parsers. `stamped.py` and `replacing.py` notice when another phone
has changed something since a form was rendered.
"""
