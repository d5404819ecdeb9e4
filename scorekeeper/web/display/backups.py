"""What a page that deletes something says about the copies that will still hold it."""

from scorekeeper.storage.backup import has_upgrade_or_restore_copies
from scorekeeper.storage.daily_backups import KEPT

from ..security import current_settings


def backup_notice() -> str:
    file = current_settings().sqlite_file
    if file is None:
        return "Scorekeeper makes no backups here, but whoever runs it may keep their own."
    lasting = "made by hand"
    if has_upgrade_or_restore_copies(file):
        lasting += ", or kept from before an upgrade or a restore,"
    return (
        f"What you delete can stay in the daily backups until games have been played on {KEPT}"
        " more days, which may take months or longer."
        f" A copy {lasting} stays until whoever runs Scorekeeper deletes it."
    )
