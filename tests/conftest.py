import os
import secrets

import pytest
import sqlalchemy as sa
from hypothesis import settings

from scorekeeper.settings import read_settings
from scorekeeper.storage.database import db, read_url
from scorekeeper.web.app import build_app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A PostgreSQL server where the tests may make databases. Without it they run on SQLite alone.
POSTGRES = os.environ.get("TEST_POSTGRES")

pytest.register_assert_rewrite("tests.helpers.phones", "tests.browser.touching")


def fail_skips_in_ci(report):
    """CI installs everything, so there a skipped test or module is a failed one."""
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_skips_in_ci((yield))


@pytest.fixture(scope="session", autouse=True)
def without_own_settings():
    """The tests must never reach the real database of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="session", params=["sqlite", "postgresql"] if POSTGRES else ["sqlite"])
def new_database(request, tmp_path_factory):
    """Makes an empty database, and gives its URL."""
    if request.param == "sqlite":
        yield lambda: f"sqlite:///{tmp_path_factory.mktemp('data') / 'scorekeeper.db'}"
        return
    admin = sa.create_engine(read_url(POSTGRES), isolation_level="AUTOCOMMIT").connect()
    made = []

    def make():
        made.append(f"scorekeeper_test_{secrets.token_hex(6)}")
        admin.exec_driver_sql(f"CREATE DATABASE {made[-1]}")
        return sa.make_url(POSTGRES).set(database=made[-1]).render_as_string(False)

    yield make
    for name in made:
        admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.close()


@pytest.fixture(scope="session")
def make_app(new_database, tmp_path_factory):
    apps = []

    def make(**flags):
        usual = {"data_dir": str(tmp_path_factory.mktemp("key")), "tables_per_hour": "100000"}
        flags["database"] = flags.get("database") or new_database()
        apps.append(build_app(read_settings(usual | flags)))
        return apps[-1]

    yield make
    for app in apps:
        with app.app_context():
            db.engine.dispose()


@pytest.fixture(scope="session")
def app(make_app):
    """Shared, since tables cannot see each other."""
    return make_app()


@pytest.fixture
def phone(app):
    from tests.helpers.phones import Phone

    return Phone(app)


@pytest.fixture
def game(phone):
    """A new game of Ann and Bob's."""
    return phone.start()
