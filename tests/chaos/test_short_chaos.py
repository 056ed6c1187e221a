import pytest

from tests.chaos import effects, recovery
from tests.chaos.faults import FAULTS
from tests.chaos.harness import Plan, run

pytestmark = [pytest.mark.usefixtures("postgres_class", "redis_class"), pytest.mark.timeout(300)]

SETTINGS = {"lease_seconds": 2, "heartbeat_seconds": 2}
SHORT = {"runs": 40, "users": 8, "pace": 11, "settings": SETTINGS}
EXERCISED = ("approve", "regenerate", "retry", "with a child")


async def test_the_guarantees_hold_through_every_kind_of_fault(tmp_path):
    report = await run(Plan(faults=len(FAULTS), kinds=FAULTS, **SHORT), tmp_path)

    assert report.violations == [], str(report)
    assert set(report.faults) == set(FAULTS)
    assert report.recoveries
    assert report.counts["stayed open"] > 0
    assert report.statuses["COMPLETED"] >= 20
    assert all(report.counts[f"completed {each}"] for each in EXERCISED), str(report)


@pytest.mark.parametrize(
    ("seconds", "passes"), [([1, 3, 5], True), ([1, 3.1, 3.1], False), ([1, 1, 5.1], False)]
)
def test_recovery_is_limited_at_the_median_and_at_most(seconds, passes):
    assert recovery.is_fast_enough(seconds) == passes


@pytest.mark.parametrize(
    ("sabotage", "faults"), [("fencing", ("freeze_worker",) * 3), ("catch-up", ())]
)
async def test_the_harness_notices_a_missing_safeguard(tmp_path, sabotage, faults):
    report = await run(Plan(faults=len(faults), kinds=faults, sabotage=sabotage, **SHORT), tmp_path)

    assert "text equals the stored reply" in dict(report.violations), report


async def test_the_harness_notices_a_repeated_effect(tmp_path):
    report = await run(
        Plan(faults=0, kinds=(), sabotage="effects", **SHORT | {"runs": 80}), tmp_path
    )

    assert effects.TWICE in dict(report.violations), report
