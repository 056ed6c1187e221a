"""A program written against a release's schema keeps working."""

import pytest
from graphql import build_schema, find_breaking_changes

from tests.compatibility.site import RELEASES

COMMITTED = (RELEASES.parents[2] / "schema.graphql").read_text("utf-8")


def breaks(released, present):
    changes = find_breaking_changes(build_schema(released), build_schema(present))
    return [change.description for change in changes]


def test_the_committed_schema_breaks_no_release():
    released = {file.parent.name: file for file in RELEASES.glob("*/schema.graphql")}
    assert released
    for version, file in released.items():
        assert breaks(file.read_text("utf-8"), COMMITTED) == [], version


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("  cancelRun(", "  stopRun(", "cancelRun"),
        ("  hasNextPage: Boolean!", "  hasNextPage: Boolean", "hasNextPage"),
        ("input SendMessageInput {", "input SendMessageInput { tone: String!", "tone"),
        ("  INTERRUPT\n", "  BARGE_IN\n", "INTERRUPT"),
    ],
)
def test_a_break_is_noticed(old, new, named):
    (found,) = breaks(COMMITTED, COMMITTED.replace(old, new))
    assert named in found
