import pytest

from kortkamp.games.common.duration import duration
from kortkamp.ui.files import Words


@pytest.mark.parametrize(
    ("language", "key", "time_ms", "worded"),
    [
        ("en", "seconds", 59_999, "59.9 s"),
        ("nb", "seconds", 4_250, "4,2 s"),
        ("en", "seconds", 60_000, "1 min 0 s"),
        ("en", "seconds", 177_400, "2 min 57 s"),
        ("nb", "record", 177_400, "Ny rekord: 2 min 57 s"),
    ],
)
def test_a_time_from_a_minute_is_in_minutes_and_seconds(language, key, time_ms, worded):
    assert duration(Words(language, ("common",)), key, time_ms) == worded
