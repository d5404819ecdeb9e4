"""What a page that deletes something says about the copies that will still hold it."""

from scorekeeper.storage.backup import has_upgrade_or_restore_copies
from scorekeeper.storage.daily_backups import KEPT

from ..security import current_settings


def backup_notice() -> str:
    file = current_settings().sqlite_file
    if file is None:
        return "This server makes no backups by itself, but whoever runs it may keep their own."
    lasting = "made by hand"
    if has_upgrade_or_restore_copies(file):
        lasting += ", or kept from before an upgrade or a restore,"
    return (
        f"The server’s daily backups can keep what you delete until there has been play on {KEPT}"
        " more days, which may take months or longer."
        f" A copy {lasting} stays until whoever runs the server deletes it."
    )
