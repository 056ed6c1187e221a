import { expect, test } from "vitest";
import { carriesStaffAnswer, placeEffects } from "./effects";
import { applyEvent, interleave, NO_PROGRESS, type RunEvent } from "./runs";
import { type Branch, versionsOf } from "./versions";

const cursor = "";
const delta = (text: string): RunEvent => ({ __typename: "TextDelta", cursor, text });
const reset = (text: string): RunEvent => ({ __typename: "TextReset", cursor, text });
const call = (id: string): RunEvent => ({
  __typename: "ToolStarted",
  cursor,
  callId: id,
  name: id,
});

test.each<[string, RunEvent[], unknown[]]>([
  ["offsets count code points", [delta("🍵🍵"), call("a"), delta("b")], ["🍵🍵", ["a"], "b"]],
  [
    "calls with only space between are one group",
    [call("a"), delta("\n"), call("b")],
    [["a", "b"]],
  ],
  ["a call repeated after a recovery shows once", [call("a"), call("a")], [["a"]]],
  [
    "a reset pulls later calls back",
    [delta("long"), call("a"), reset("🍵"), delta("x")],
    ["🍵", ["a"], "x"],
  ],
])("%s", (_, events, expected) => {
  const { text, toolCalls } = events.reduce(applyEvent, NO_PROGRESS);
  const parts = interleave(text, toolCalls);
  expect(parts.map((part) => (Array.isArray(part) ? part.map(({ name }) => name) : part))).toEqual(
    expected,
  );
});

// The trunk has messages 1 to 4. Its first reply was regenerated twice, then message 3 was edited,
// then message 1, and then the reply to that.
const BRANCHES: Branch[] = [
  { id: "again", parentBranchId: null, forkFromSequence: 1 },
  { id: "once more", parentBranchId: null, forkFromSequence: 1 },
  { id: "edit 3", parentBranchId: null, forkFromSequence: 2 },
  { id: "edit 1", parentBranchId: null, forkFromSequence: null },
  { id: "edit 1 again", parentBranchId: "edit 1", forkFromSequence: 9 },
];
const at = (branchId: string | null, sequence: number) => ({ branchId, sequence });

test.each([
  [at(null, 1), null, { index: 0, branchIds: ["edit 3", "edit 1 again"] }],
  [at("edit 1", 9), null, { index: 1, branchIds: ["edit 3", "edit 1 again"] }],
  [at("once more", 6), at(null, 1), { index: 2, branchIds: ["edit 3", "again", "once more"] }],
  [at(null, 3), at(null, 2), { index: 0, branchIds: [null, "edit 3"] }],
  [at("edit 1", 10), at("edit 1", 9), { index: 0, branchIds: ["edit 1", "edit 1 again"] }],
  [at(null, 4), at(null, 3), null],
])("the versions of %j after %j", (message, previous, expected) => {
  expect(versionsOf(BRANCHES, message, previous)).toEqual(expected);
});

const PATH = [
  { role: "AGENT", sequence: 2 },
  { role: "USER", sequence: 7 },
  { role: "AGENT", sequence: 8 },
  { role: "USER", sequence: 9 },
];

test.each([
  ["after an edit, with the new message's reply", 2, false, [8]],
  ["after a regeneration, with the new reply", 7, false, [8]],
  ["when no reply follows, with the last message", 9, false, [9]],
  ["before the loaded messages, not yet", 0, true, []],
])("an effect is shown %s", (_, forkFromSequence, hasEarlier, expected) => {
  const placed = placeEffects([{ forkFromSequence }], PATH, hasEarlier);
  expect([...placed.keys()].map(({ sequence }) => sequence)).toEqual(expected);
});

test.each([
  ["OPERATOR", true],
  ["OWNER", false],
])("whether Stop spares a call that the %s approved: %s", (approver, expected) => {
  const asked = { run: { id: "asked", previousRunId: null }, pendingCall: { approver } };
  const linked = { run: { id: "linked", previousRunId: "asked" }, pendingCall: null };
  expect(carriesStaffAnswer([asked, linked], linked, NO_PROGRESS)).toBe(expected);
});
