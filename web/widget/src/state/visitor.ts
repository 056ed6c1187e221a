import { type Client, expiredFiles, saveFile } from "../../../client";
import {
  BeginDocument,
  CancelPersonRequestDocument,
  type MessageFragment,
  RequestPersonDocument,
  SendDocument,
  TranscriptDocument,
  type TurnFragment,
} from "../../generated";
import { currentPage } from "../loader/context";
import type { Host, Session, Store, Visitor } from "../loader/contract";
import {
  type Draft,
  Drafts,
  openConversation,
  openConversationIn,
  type PendingMessage,
} from "../loader/unsent";
import { errorStringName, type Notice } from "./notices";
import { Outbox } from "./outbox";
import { Thread } from "./thread";
import { Uploads } from "./uploads";

/** How long after a conversation's last change a closed widget still subscribes to it. */
const LISTEN_MS = 30 * 60_000;
const LISTEN_HANDOFF_MS = 7 * 86_400_000;

/** The parts of `Widget` that a visitor's state uses. */
export interface Owner {
  readonly visitor: VisitorState;
  readonly host: Host;
  readonly client: Client;
  changed(): void;
}

/** The state of one visitor. It is replaced when the identity changes. */
export class VisitorState {
  readonly status: Visitor["status"];
  readonly session: Session;
  readonly store: Store;
  readonly drafts: Drafts;
  readonly outbox: Outbox;
  readonly uploads: Uploads;
  thread?: Thread;
  /** At most one, except that each refused file has its own. */
  notices: Notice[] = [];
  /** The last reply to arrive, for screen readers. */
  lastReply?: MessageFragment;
  readonly #owner: Owner;
  readonly #host: Host;
  #closed = false;

  constructor(owner: Owner, { status, session, store }: Visitor) {
    this.#owner = owner;
    this.#host = owner.host;
    this.status = status;
    this.session = session;
    this.store = store;
    this.drafts = new Drafts(store);
    this.uploads = new Uploads(owner, this);
    this.outbox = new Outbox(store, {
      deliver: (pending) => this.#deliver(pending),
      onDelivered: (pending, turn) => this.#onDelivered(pending, turn),
      onRefused: (pending, error) => this.#onRefused(pending, error),
      onChange: owner.changed,
    });
  }

  get conversationId(): string | null {
    return openConversationIn(this.store);
  }

  /**
   * The open conversation's pending messages, except those that the socket has already shown
   * because its update arrived before the request's response.
   */
  get pendingMessages(): PendingMessage[] {
    const { conversationId } = this;
    const arrived = (pending: PendingMessage) =>
      this.thread?.messages.some(
        ({ role, sequence, text }) =>
          role === "USER" && sequence > pending.after && text === pending.text,
      );
    return this.outbox.messages.filter(
      (each) => each.conversationId === conversationId && !arrived(each),
    );
  }

  /** The server's count, and the replies before those that this browser has not shown. */
  get unread(): number {
    const { thread } = this;
    if (!thread || this.#host.isOpen) return 0;
    const unseen = thread
      .repliesAfter(this.store.get("seen") ?? 0)
      .filter(({ sequence }) => sequence < (thread.unreadFrom ?? Infinity))
      // A known visitor may have read an operator's message on another device.
      .filter(({ role }) => role === "AGENT" || this.status !== "known");
    return unseen.length + thread.unreadCount;
  }

  /** Updates the state from storage, which another tab or an earlier page may have written. */
  readonly sync = (): void => {
    const id = this.conversationId;
    if (this.#closed) return;
    if (this.thread && this.thread.id !== id) {
      this.thread.close();
      this.thread = undefined;
      this.lastReply = undefined;
    }
    const shouldSubscribe =
      this.#host.isOpen || Date.now() < (this.store.get<number>("listenUntil") ?? 0);
    if (id && shouldSubscribe) this.thread ??= this.#openThread(id);
    this.#markSeen();
    this.#owner.changed();
  };

  show(conversationId: string | null): void {
    openConversation(this.store, conversationId);
    this.setNotice();
    this.sync();
  }

  setNotice(notice?: Notice): void {
    // That the identity was refused stays said, until there is something else to say.
    const standing: Notice[] = this.status === "refused" ? [{ name: "signedOut" }] : [];
    this.notices = notice ? [notice] : standing;
    this.#owner.changed();
  }

  dismissNotices(): void {
    this.notices = [];
    this.#owner.changed();
  }

  /** Removes the notice that the server cannot be reached. One about a file stays: it was not sent. */
  readonly onReconnected = (): void => {
    this.notices = this.notices.filter(({ name, values }) => name !== "offline" || values);
    this.#owner.changed();
  };

  /** Awaits an action and resolves to whether it worked. Shows a notice if it failed. */
  async attempt(action: Promise<unknown>): Promise<boolean> {
    try {
      await action;
      return true;
    } catch (error) {
      this.#host.reportError(error);
      this.setNotice({ name: errorStringName(error) });
      return false;
    }
  }

  /** Returns whether the text is within the length limit. Shows a notice if it is not. */
  checkLength(text: string): boolean {
    const limit = this.#host.config?.limits?.messageChars ?? Infinity;
    const checkLength = [...text].length <= limit;
    this.setNotice(checkLength ? undefined : { name: "tooLong", values: { limit } });
    return checkLength;
  }

  send({ text, attachments }: Draft): boolean {
    if ((!text.trim() && attachments.length === 0) || !this.checkLength(text)) return false;
    this.thread?.stayOnBranch();
    this.outbox.add({
      text: text.trim(),
      attachments,
      conversationId: this.conversationId,
      branchId: (this.thread?.loaded ? this.thread.branchId : this.store.get("branch")) ?? null,
      after: this.thread?.messages.at(-1)?.sequence ?? Number.MAX_SAFE_INTEGER,
      page: this.#host.byLink ? undefined : currentPage(),
      context: this.#host.context,
    });
    return true;
  }

  moveToDraft(pending: PendingMessage): void {
    this.drafts.add(this.conversationId, pending);
    this.outbox.remove(pending);
  }

  addNotice(notice: Notice): void {
    this.notices.push(notice);
    this.#owner.changed();
  }

  get canRequestPerson(): boolean {
    return Boolean(this.#host.config?.handoff) && !this.thread?.handoff;
  }

  async requestPerson(): Promise<void> {
    const { client } = this.#owner;
    const conversationId =
      this.conversationId ??
      this.#onConversationCreated((await client.request(BeginDocument, {})).createConversation.id);
    await client.request(RequestPersonDocument, { conversationId });
  }

  async cancelPersonRequest({ id }: Thread): Promise<void> {
    await this.#owner.client.request(CancelPersonRequestDocument, { conversationId: id });
  }

  async saveTranscript({ id: conversationId, branchId }: Thread): Promise<void> {
    const result = await this.#owner.client.request(TranscriptDocument, {
      conversationId,
      branchId,
    });
    saveFile("conversation.md", result.exportConversation);
  }

  close(): void {
    this.#closed = true;
    this.outbox.close();
    this.thread?.close();
    this.uploads.close();
  }

  async #deliver(pending: PendingMessage): Promise<TurnFragment> {
    const { key, text, attachments, conversationId, branchId } = pending;
    const agentId = await this.session.agentId();
    if (this.#closed) throw new Error("The visit is over");
    const attachmentIds = attachments.map(({ id }) => id);
    const input = { agentId, text, conversationId, branchId, attachmentIds, idempotencyKey: key };
    const page = this.#host.config?.pageContext ? pending.page : undefined;
    const context = { page, ...pending.context };
    const request = { input: { ...input, context, ifBusy: "MERGE" } } as const;
    return (await this.#owner.client.request(SendDocument, request)).sendMessage;
  }

  #onDelivered(
    pending: PendingMessage,
    { conversation: { id }, message, reply }: TurnFragment,
  ): void {
    this.store.set("listenUntil", Date.now() + LISTEN_MS);
    if (pending.conversationId === null && this.conversationId === null)
      this.#onConversationCreated(id);
    if (this.thread?.id === id && this.thread.branchId === message.branchId) {
      this.thread.append([message, reply]);
    }
    this.#host.emit("sent", { conversationId: id, text: pending.text });
  }

  /** Reports a refusal. A message whose files have expired goes back to the draft without them. */
  #onRefused(pending: PendingMessage, error: unknown): void {
    this.#host.reportError(error);
    const expired = expiredFiles(error, pending.attachments);
    if (expired.length === 0) return;
    const attachments = pending.attachments.filter((each) => !expired.includes(each));
    this.drafts.add(pending.conversationId, { text: pending.text, attachments });
    this.outbox.remove(pending);
    for (const { name } of expired) this.addNotice({ name: "fileExpired", values: { name } });
  }

  /** Moves the blank conversation's draft and uploads to the one just created, and opens it. */
  #onConversationCreated(id: string): string {
    this.drafts.add(id, this.drafts.take(null));
    this.uploads.adopt(id);
    this.outbox.adopt(id);
    this.show(id);
    return id;
  }

  #openThread(id: string): Thread {
    return new Thread(this.#owner.client, id, {
      onChange: this.#owner.changed,
      onUpdate: ({ updatedAt, handoff }) => {
        const span = handoff ? LISTEN_HANDOFF_MS : LISTEN_MS;
        this.store.set("listenUntil", Date.parse(updatedAt) + span);
        this.store.set("branch", this.thread?.branchId ?? undefined);
        this.#markSeen();
        if (handoff) this.#resendForPerson();
      },
      onReply: (reply) => {
        const from = reply.role === "OPERATOR" ? "operator" : "agent";
        this.lastReply = reply;
        this.#host.emit("reply", { conversationId: id, text: reply.text, from });
      },
      // Hitting a server limit does not mean that the conversation is gone.
      onError: (error) =>
        error.code === "LIMIT_EXCEEDED"
          ? this.setNotice({ name: errorStringName(error) })
          : this.#onConversationGone(id),
    });
  }

  /** Sends the messages that the agent could not take, now that a person will read them. */
  #resendForPerson(): void {
    for (const pending of this.pendingMessages) {
      if (pending.refusal === "budgetSpent" || pending.refusal === "unavailable") {
        this.outbox.retry(pending);
      }
    }
  }

  /**
   * Handles a conversation that was erased, or whose visitor expired. A guest's unsent text moves
   * to a new conversation's draft. A known visitor's is dropped, since they may have asked to be
   * forgotten, on another device.
   */
  #onConversationGone(id: string): void {
    if (this.status === "known") {
      this.#host.forget();
      this.#owner.visitor.setNotice({ name: "gone" });
      return;
    }
    this.show(null);
    this.drafts.add(null, { ...this.drafts.take(id), attachments: [] });
    for (const pending of this.outbox.messages) {
      if (pending.conversationId === id) this.moveToDraft({ ...pending, attachments: [] });
    }
    this.setNotice({ name: "gone" });
  }

  #markSeen(): void {
    const last = this.thread?.repliesAfter(this.store.get("seen") ?? 0).at(-1);
    if (last && this.#host.isOpen) this.store.set("seen", last.sequence);
  }
}
