import itertools
import time
from unittest.mock import MagicMock

import pytest

from course_tools.assignments.limits import Limits, ResourceMonitor, StoppedError


def test_a_cell_is_never_charged_more_time_than_has_passed(monkeypatch):
    worker = MagicMock()
    worker.memory_info().rss = 0
    worker.cpu_times.side_effect = ((seconds, 0) for seconds in itertools.count(step=500))
    monkeypatch.setattr(time, "monotonic", MagicMock(return_value=0))
    monitor = ResourceMonitor(worker, Limits(seconds=20, megabytes=400))
    for second in range(1, 21):
        time.monotonic.return_value = second
        monitor.enforce()
    time.monotonic.return_value = 21
    with pytest.raises(StoppedError, match="time"):
        monitor.enforce()
