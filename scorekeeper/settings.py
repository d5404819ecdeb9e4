"""How this server is set up, from flags and SCOREKEEPER_* variables."""

import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL

from .storage.database import CommandError, read_url

FLAGS = {
    "host": "the interface to listen on (default: all, so that phones can join)",
    "port": "the port to listen on (default: 8500)",
    "data_dir": "the folder for the games and their backups (default: your data folder)",
    "database": "another SQLite file, or a postgresql:// URL",
    "public_url": "the address for invitations, when behind a proxy",
    "proxies": "how many proxies' forwarded headers to trust (default: 0)",
    "hosted": "1 if strangers share this server, so that it prints no table's link (default: 0)",
    "tables_per_hour": "new tables and imports allowed from one address (default: 300)",
}


@dataclass(frozen=True)
class Settings:
    host: str
    port: int
    data_dir: Path
    database: URL
    public_url: str
    proxies: int
    hosted: bool
    tables_per_hour: int

    @property
    def sqlite_file(self) -> Path | None:
        sqlite = self.database.get_backend_name() == "sqlite"
        return Path(str(self.database.database)) if sqlite else None

    @property
    def database_place(self) -> str:
        """Where the games are, without any password."""
        return str(self.sqlite_file or self.database.set(query={}))


def read_settings(flags: Mapping[str, str | None]) -> Settings:
    """Check the flags as they were typed. One that is missing or blank has its default."""

    def text(name: str) -> str:
        return flags.get(name) or ""

    def number(name: str, default: int, least: int, most: int) -> int:
        given = text(name) or str(default)
        if not re.fullmatch("[0-9]{1,9}", given) or not least <= int(given) <= most:
            raise CommandError(f"--{name.replace('_', '-')} takes a number from {least} to {most}.")
        return int(given)

    public_url = text("public_url").rstrip("/")
    if public_url and not re.fullmatch(r"https?://[^\s/?#]+", public_url):
        raise CommandError(
            "--public-url takes an address with no path, like https://rummy.example."
        )
    data_dir = Path(text("data_dir") or user_data_path("scorekeeper", False)).expanduser()
    proxies = number("proxies", 0, 0, 9)
    return Settings(
        host=text("host") or "0.0.0.0",
        port=number("port", 8500, 1, 65535),
        data_dir=data_dir,
        database=read_url(text("database") or str(data_dir / "scorekeeper.db")),
        public_url=public_url,
        proxies=proxies,
        hosted=bool(number("hosted", 0, 0, 1) or proxies or public_url),
        tables_per_hour=number("tables_per_hour", 300, 1, 100_000_000),
    )


def secret_key(data_dir: Path) -> str:
    """Returns the key that signs cookies.

    It is made once and kept, so open pages outlive a restart.
    """
    if shared := os.environ.get("SCOREKEEPER_SECRET_KEY"):
        return shared
    path = data_dir / "secret-key"
    if not path.exists() or not path.read_text().strip():
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        # Processes that start together may each add a line, and all of them take the first.
        with path.open("a") as file:
            file.write(secrets.token_hex(32) + "\n")
            file.flush()
            os.fsync(file.fileno())
    return path.read_text().strip().splitlines()[0]
