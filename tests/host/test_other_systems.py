"""What Windows and macOS need, as far as it can be seen from any system."""

import mimetypes

from scorekeeper.storage.database import db
from tests.helpers.command import started


def test_files_keep_their_types_when_the_registry_calls_them_plain_text(tmp_path):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    with started(tmp_path) as phone:
        files = ("scripts/app.js", "styles/base.css", "icons/sprite.svg")
        paths = ["/service-worker.js", *(f"{phone.app.static_url_path}/{file}" for file in files)]
        types = [phone.get(path).mimetype for path in paths]
    assert types == ["text/javascript", "text/javascript", "text/css", "image/svg+xml"]


def test_saves_ask_macos_to_reach_the_disk_itself(tmp_path):
    with started(tmp_path) as phone, phone.app.app_context():
        assert db.session.connection().exec_driver_sql("PRAGMA fullfsync").scalar() == 1
