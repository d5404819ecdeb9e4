"""Running Scorekeeper from a terminal. Start with `cli.py`, which has the commands.

`serving.py` runs the app under waitress, and `banner.py` prints its address and QR code. The flags
are declared in `scorekeeper/settings.py`.
"""
