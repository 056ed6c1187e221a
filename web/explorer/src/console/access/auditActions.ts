/** The audit log's actions in words, by noun and verb. One that is missing is shown as it is named. */
const NOUNS: Record<string, { title: string; verbs: Record<string, string> }> = {
  user: {
    title: "Accounts",
    verbs: {
      make_admin: "Made someone an admin",
      make_operator: "Made someone an operator",
      make_user: "Made someone a user",
      set_widgets: "Set an operator’s widgets",
      disable: "Disabled an account",
      enable: "Enabled an account",
      reset_password: "Made a password reset link",
      lock_out: "Ended a password and its sessions",
      change_password: "Changed their password",
      change_email: "Changed their address",
      erase: "Erased an account",
    },
  },
  invitation: {
    title: "Invitations",
    verbs: {
      create: "Invited someone",
      accept: "Used a sign-in link",
      revoke: "Revoked a sign-in link",
    },
  },
  key: { title: "Keys", verbs: { create: "Made a key", revoke: "Revoked a key" } },
  conversation: {
    title: "Visitors’ conversations",
    verbs: {
      read: "Read a conversation",
      export: "Exported a conversation",
      replay: "Replayed a conversation’s turns",
      take_over: "Took over a conversation",
      write: "Wrote to a visitor",
      pass: "Passed a conversation on",
      hand_back: "Handed a conversation back",
      add_note: "Added a note",
      remove_note: "Deleted a note",
      resolve: "Resolved a conversation",
    },
  },
  visitor: { title: "Visitors", verbs: { erase: "Erased a visitor" } },
  attachment: { title: "Files", verbs: { read: "Downloaded a visitor’s file" } },
  run: { title: "Runs", verbs: { read: "Read a run", cancel: "Stopped a run" } },
  approval: {
    title: "Approvals",
    verbs: {
      approve: "Approved a call",
      deny: "Denied a call",
      withdraw: "Withdrew a call",
      read: "Read an answered call",
    },
  },
  reconciliation: {
    title: "Calls in doubt",
    verbs: {
      succeeded: "Recorded a call’s success",
      failed: "Recorded a call’s failure",
      retry: "Ran a call again",
      abort: "Aborted a call",
      read: "Read a settled call",
    },
  },
  agent: {
    title: "Agents",
    verbs: {
      save: "Saved an agent",
      save_draft: "Saved an agent’s draft",
      discard_draft: "Discarded an agent’s draft",
      publish: "Published an agent’s version",
      delete: "Deleted an agent",
    },
  },
  model: {
    title: "Models",
    verbs: { save: "Saved a model", test: "Tested a model", delete: "Deleted a model" },
  },
  widget: {
    title: "Widgets",
    verbs: {
      save: "Saved a widget",
      set_secret: "Set a widget’s secret",
      delete: "Deleted a widget",
    },
  },
  tool_server: {
    title: "Tool servers",
    verbs: {
      save: "Saved a tool server",
      discover: "Listed a server's tools",
      test: "Tested a tool",
      delete: "Deleted a tool server",
    },
  },
  webhook: {
    title: "Webhooks",
    verbs: {
      save: "Saved a webhook",
      test: "Tested a webhook",
      resend: "Resent a delivery",
      delete: "Deleted a webhook",
    },
  },
  evaluation: {
    title: "Evaluations",
    verbs: {
      start: "Started an evaluation",
      read: "Read an evaluation’s results",
      stop: "Stopped an evaluation",
      delete: "Deleted an evaluation",
    },
  },
  test_set: { title: "Test sets", verbs: { read: "Read a test set" } },
  test_case: { title: "Test cases", verbs: { save: "Saved a case", delete: "Deleted a case" } },
  gap: { title: "Gaps", verbs: { dismiss: "Dismissed a gap", restore: "Restored a gap" } },
  knowledge: { title: "Knowledge", verbs: { search: "Searched an agent’s knowledge" } },
  collection: {
    title: "Collections",
    verbs: {
      save: "Saved a collection",
      search: "Searched a collection",
      delete: "Deleted a collection",
    },
  },
  document: {
    title: "Documents",
    verbs: {
      upload: "Uploaded a document",
      save: "Saved an article’s draft",
      publish: "Published an article",
      unpublish: "Unpublished an article",
      delete: "Deleted a document",
    },
  },
  website: {
    title: "Websites",
    verbs: { save: "Saved a website", refresh: "Refreshed a website", delete: "Removed a website" },
  },
  settings: {
    title: "Search by meaning",
    verbs: { save: "Chose an embedding model", delete: "Turned off search by meaning" },
  },
};

const PAGES: Record<string, string> = {
  conversation: "/inbox",
  run: "/runs",
  evaluation: "/evaluations",
  test_set: "/test-sets",
  agent: "/agents",
  knowledge: "/agents",
  collection: "/knowledge",
  model: "/models",
  widget: "/widgets",
  tool_server: "/tool-servers",
  webhook: "/webhooks",
};

export function describeAction(action: string) {
  const [noun = "", verb = ""] = action.split(".");
  const listed = verb === "read" && `Looked at the ${noun.replaceAll("_", " ")}`;
  return NOUNS[noun]?.verbs[verb] ?? (listed || action);
}

/** Returns the page of an entry's subject, if it has one. */
export function subjectHref(action: string, subject: string) {
  const page = PAGES[action.split(".")[0] ?? ""];
  return page && `${page}/${encodeURIComponent(subject)}`;
}

/** The choices of the action filter: each noun, and under it each of its actions. */
export const ACTION_CHOICES = Object.entries(NOUNS).flatMap(([noun, { title, verbs }]) => [
  [noun, title] as const,
  ...Object.entries(verbs).map(([verb, words]) => [`${noun}.${verb}`, `\u2003${words}`] as const),
]);
