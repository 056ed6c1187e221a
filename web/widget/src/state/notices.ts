import { ClientError } from "../../../client";
import type { StringName, Values } from "../strings";

export interface Notice {
  name: StringName;
  values?: Values;
}

const BY_CODE: Record<string, StringName> = {
  BUDGET_SPENT: "budgetSpent",
  BUSY: "busy",
  FORBIDDEN: "unavailable",
  IDENTITY_REFUSED: "signedOut",
  LIMIT_EXCEEDED: "tooFast",
  NETWORK: "offline",
  NOT_FOUND: "gone",
};

/** The server's own words name its settings, and are for developers. These are for visitors. */
export function wordsFor(error: unknown): StringName {
  return (error instanceof ClientError && BY_CODE[error.code]) || "failed";
}
