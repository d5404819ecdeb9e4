from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from scorekeeper.rummy.records.evenings import evenings


@pytest.mark.parametrize(
    ("zone", "played"),
    [
        pytest.param(
            "Asia/Tokyo",
            {"2025-12-31 20:00+09:00": "2025-12-31", "2026-01-01 01:30+09:00": "2025-12-31"},
            id="New Year",
        ),
        pytest.param(
            "America/New_York",
            {"2026-10-31 22:00-04:00": "2026-10-31", "2026-11-01 05:59-05:00": "2026-10-31"},
            id="the clocks go back",
        ),
        pytest.param(
            "America/New_York",
            {"2026-03-07 22:00-05:00": "2026-03-07", "2026-03-08 06:01-04:00": "2026-03-08"},
            id="the clocks go forward",
        ),
        pytest.param(
            "Europe/London",
            {
                "2026-02-07 05:00Z": "2026-02-06",
                "2026-02-07 06:30Z": "2026-02-06",
                "2026-02-07 08:00Z": "2026-02-06",
                "2026-02-07 11:30Z": "2026-02-07",
            },
            id="right through the night, and again after a break",
        ),
        pytest.param("Pacific/Honolulu", {"2026-01-01 12:00Z": "2026-01-01"}, id="a dated sheet"),
        pytest.param(
            "America/New_York",
            {"0001-01-01 00:00Z": "0001-01-01", "9999-12-31 23:00Z": "9999-12-31"},
            id="the ends of the calendar",
        ),
    ],
)
def test_an_evening_is_kept_whole(zone, played):
    moments = [datetime.fromisoformat(moment).astimezone(UTC) for moment in played]
    found = evenings(reversed(moments), ZoneInfo(zone))
    assert [found[moment].isoformat() for moment in moments] == list(played.values())
