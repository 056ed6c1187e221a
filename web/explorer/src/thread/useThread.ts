import { useEffect, useState } from "react";
import { codeOf } from "../../../client";
import {
  ThreadApprovalsDocument,
  ThreadArtifactsDocument,
  ThreadBranchEndDocument,
  type ThreadCallFragment,
  ThreadEarlierDocument,
  type ThreadEffectFragment,
  type ThreadHeadFragment,
  type ThreadMessageFragment,
  ThreadUpdatesDocument,
} from "../../generated";
import { client, refresh, useMe, useParam, useSubscription } from "../data";
import { mergeLatest, type Path, prependPage, replaceCall, replaceMessage } from "./path";

/** Stands for the trunk in a URL, since the trunk has no id. */
const TRUNK = "trunk";

/** Returns the URL parameters that open a conversation at a message. */
export const placeParams = (message: { branchId: string | null; sequence: number }) => ({
  branch: message.branchId ?? TRUNK,
  message: String(message.sequence),
});

type Loaded = {
  conversation: ThreadHeadFragment;
  branchId: string | null;
  path: Path;
  /** What tools did on other branches. */
  effects: (ThreadEffectFragment & { forkFromSequence: number })[];
  /** The sequence number at which the newest page starts. Earlier messages get no updates. */
  liveFrom: number;
  /** The newest message that the user knows of. Any later one is on another branch. */
  knownSequence: number;
};

export type Thread = Loaded & {
  /** The agent for new versions of a turn. If unset, each keeps its own. */
  agentId?: string;
  /** Whether that agent's draft answers. */
  draft?: boolean;
  openBranch(branchId: string | null): void;
  loadEarlier(): Promise<void>;
  replace(message: ThreadMessageFragment): void;
  replaceCall(call: ThreadCallFragment): void;
};

/**
 * Subscribes to a conversation, on the branch in the URL or else that of its newest message. It
 * follows the user, or a visitor, to a new branch, but stays when a colleague makes one.
 */
export function useThread(id: string) {
  const me = useMe();
  const [branchParam, setBranchParam] = useParam("branch");
  const [newest, setNewest] = useState<string | null>(null);
  const [loaded, setLoaded] = useState<Loaded>();
  const branchId = branchParam === TRUNK ? null : branchParam || newest;

  const { error } = useSubscription(ThreadUpdatesDocument, { id, branchId }, (update) => {
    const {
      messages,
      effectsOnOtherVersions: effects,
      ...conversation
    } = update.conversationUpdates;
    const latest = conversation.lastMessage?.branchId ?? null;
    const isByColleague = !conversation.visitor && conversation.lastMessage?.authorId !== me.id;
    const isLeftBehind = isByColleague && latest !== branchId;
    if (!branchParam && latest !== branchId) {
      if (!isLeftBehind || loaded?.branchId !== branchId) return setNewest(latest);
      setBranchParam(branchId ?? TRUNK);
    }
    const lastSequence = conversation.lastMessage?.sequence ?? 0;
    setLoaded((before) => ({
      conversation,
      branchId,
      path: mergeLatest(before?.path, messages),
      effects,
      liveFrom: messages.nodes[0]?.sequence ?? 0,
      knownSequence: before && isLeftBehind ? before.knownSequence : lastSequence,
    }));
    if (!loaded) return;
    for (const query of [
      ThreadApprovalsDocument,
      ThreadArtifactsDocument,
      ThreadBranchEndDocument,
    ]) {
      void refresh(query);
    }
  });

  // The branch in the URL may be what was not found, so try again without it.
  const hasBadBranch = codeOf(error) === "NOT_FOUND" && branchId !== newest;
  useEffect(() => {
    if (hasBadBranch) setBranchParam("");
  });

  const change = (next: (path: Path) => Path) =>
    setLoaded((before) => before && { ...before, path: next(before.path) });

  const thread: Thread | undefined = loaded && {
    ...loaded,
    openBranch: (chosen) => setBranchParam(chosen ?? TRUNK),
    replace: (message) => change((path) => replaceMessage(path, message)),
    replaceCall: (call) => change((path) => replaceCall(path, call)),
    async loadEarlier() {
      const { earlier: before, messages } = loaded.path;
      const variables = { id, branchId: loaded.branchId, before };
      const { conversation } = await client.request(ThreadEarlierDocument, variables);
      // Another branch may have been opened meanwhile.
      const stillFits = (path: Path) => path.messages[0]?.id === messages[0]?.id;
      change((path) =>
        conversation && stillFits(path) ? prependPage(path, conversation.messages) : path,
      );
    },
  };
  return { thread: error ? undefined : thread, error: hasBadBranch ? undefined : error };
}

export const mayWrite = ({ conversation }: Thread) => conversation.access !== "VIEW";
