import { codeOf, fromWire, type WireError } from "../../../client/errors";
import { fetchJson } from "../../../client/http";
import { UnreadDocument, type UnreadQuery } from "../../generated";
import type { Visitor } from "./contract";
import { openConversationIn } from "./unsent";

const POLL_MS = 5 * 60_000;
const POLL_HANDOFF_MS = 30_000;

interface Owner {
  readonly base: URL;
  readonly visitor: Visitor;
  /** Called when the known visitor turns out to have been erased, from another device. */
  forget(): void;
}

/** Counts the visitor's unread messages by asking the server, while the page is visible. */
export class Unread {
  readonly #owner: Owner;
  readonly #onChange: () => void;
  /** By conversation, most recently changed first. */
  #counts = new Map<string, number>();
  /** The conversation whose count the chat reports, sooner than a poll could. */
  #liveId?: string;
  #visitor?: Visitor;
  #timer?: number;

  constructor(owner: Owner, onChange: () => void) {
    this.#owner = owner;
    this.#onChange = onChange;
  }

  get total(): number {
    return [...this.#counts.values()].reduce((sum, count) => sum + count, 0);
  }

  get conversationIds(): string[] {
    return [...this.#counts].flatMap(([id, count]) => (count > 0 ? [id] : []));
  }

  setLive(conversationId: string | undefined, count: number): void {
    const hasLeft = this.#liveId && this.#liveId !== conversationId;
    this.#liveId = conversationId;
    if (conversationId) this.#counts.set(conversationId, count);
    if (hasLeft) void this.poll();
  }

  /** Starts again if the visitor has been replaced. */
  followVisitor(): void {
    if (this.#visitor === this.#owner.visitor) return;
    this.#visitor = this.#owner.visitor;
    this.#counts.clear();
    this.#liveId = undefined;
    void this.poll();
  }

  close(): void {
    this.#visitor = undefined;
    clearTimeout(this.#timer);
  }

  readonly poll = async (): Promise<void> => {
    const visitor = this.#visitor;
    if (!visitor || document.hidden) return;
    this.#pollAfter(POLL_MS);
    const { status, store, session } = visitor;
    // Someone who has never written costs no request.
    const hasWritten = status !== "pending" && session.exists && store.get("listenUntil");
    if (status !== "known" && !hasWritten) return;
    const lastKnownId = store.get<string>("lastKnown") ?? "";
    const ask = () => this.#ask(visitor, lastKnownId);
    // A failure is left to the next poll, unless a new token can mend it.
    const answer = await ask()
      .catch((error) => {
        if (codeOf(error) !== "UNAUTHENTICATED") throw error;
        return ask();
      })
      .catch(() => {});
    if (!answer || visitor !== this.#visitor) return;

    const { nodes } = answer.conversations;
    const live = this.#liveId && this.#counts.get(this.#liveId);
    this.#counts = new Map(nodes.map(({ id, unreadCount }) => [id, unreadCount]));
    const isInUse = this.#counts.has(openConversationIn(store) ?? "");
    if (lastKnownId && !answer.lastKnown && !isInUse) return this.#owner.forget();
    if (status === "known") store.set("lastKnown", nodes[0]?.id);
    if (this.#liveId) this.#counts.set(this.#liveId, live || 0);
    if (nodes.some(({ handoff }) => handoff)) this.#pollAfter(POLL_HANDOFF_MS);
    this.#onChange();
  };

  #pollAfter(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.poll, milliseconds);
  }

  async #ask({ session }: Visitor, lastKnownId: string): Promise<UnreadQuery> {
    const token = await session.token();
    const { data, errors } = await fetchJson<{ data: UnreadQuery; errors?: WireError[] }>(
      new URL("graphql", this.#owner.base),
      { query: UnreadDocument, variables: { lastKnownId } },
      { credentials: "omit", headers: { Authorization: `Bearer ${token}` } },
    );
    if (!errors?.[0]) return data;
    const error = fromWire(errors[0]);
    if (codeOf(error) === "UNAUTHENTICATED") session.invalidate(token);
    throw error;
  }
}
