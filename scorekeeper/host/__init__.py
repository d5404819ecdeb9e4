"""Running Scorekeeper from a terminal. Start with `cli.py`, which has the commands.

`opening.py` opens the database, and `upkeep.py` looks after it while `serving.py` runs the app
under waitress. `banner.py` prints the address and its QR code, and `host_page.py` the host page's
link. The flags are declared in `scorekeeper/settings.py`.
"""
