/**
 * What widget.js and chat.js know of each other.
 *
 * A page can hold widget.js for days, across an upgrade of the server, and only then load chat.js.
 * So chat.js must work with every released widget.js: add optional members here, and change none.
 */

import type { ClientError } from "../../../client/errors";
import type { Appearance, Context, WidgetEvents } from "../types";

export interface Limits {
  messageChars: number;
  attachmentBytes: number;
  attachments: number;
}

/** The response of GET /widget/config. */
export interface Config extends Appearance {
  handoff: boolean;
  mail: boolean;
  pageContext: boolean;
  limits: Limits;
}

/** JSON values by name, in browser storage. */
export interface Store {
  readonly prefix: string;
  scoped(name: string): Store;
  get<T>(name: string): T | undefined;
  /** Stores a value, or removes it if `value` is undefined. */
  set(name: string, value: unknown): void;
  names(): string[];
  clear(): void;
}

export interface Session {
  /** Whether a visitor exists yet, and so may have conversations. */
  readonly exists: boolean;
  /** Called when the server refuses to issue a token. */
  onError?(error: ClientError): void;
  token(): Promise<string>;
  agentId(): Promise<string>;
  invalidate(rejected: string): void;
  /** The one conversation that a mailed link opens. Null for any other session. */
  conversationId(): Promise<string | null>;
}

/** Who is using the widget. The object is replaced whenever a member changes. */
export interface Visitor {
  /** "pending" and "refused" describe an identity that the page has given. */
  readonly status: "guest" | "pending" | "known" | "refused";
  readonly session: Session;
  readonly store: Store;
  /** Goes up when the person may be another, so that the view drops its state. */
  readonly generation: number;
}

export interface Host {
  readonly base: URL;
  readonly inline: boolean;
  readonly isOpen: boolean;
  /** False if the widget was already open when the page loaded. Only if true may it take the focus. */
  readonly openedOnThisPage: boolean;
  /** False on a site that is not allowed to use the widget. */
  readonly isReady: boolean;
  readonly config?: Config;
  /** The page's settings over the server's. Its strings are over those of the page's language. */
  readonly appearance: Appearance;
  readonly visitor: Visitor;
  /** What the site has given to `setContext`. */
  readonly context?: Context;
  /** Whether a mailed link opened the widget, which then shows only that link's conversation. */
  readonly byLink: boolean;
  /** The ids of the conversations that have unread messages. */
  readonly unreadIn: readonly string[];
  /** The element to render the panel into. */
  readonly container: HTMLElement;
  readonly launcher: HTMLElement;
  setOpen(open: boolean): void;
  /** Clears the visitor's browser data in every tab, once the server has erased them. */
  forget(): void;
  /** Reports the number of unread replies in the conversation that the chat subscribes to. */
  setUnread(conversationId: string | undefined, count: number): void;
  emit<Name extends keyof WidgetEvents>(name: Name, detail: WidgetEvents[Name]): void;
  reportError(error: unknown): void;
}

export interface Chat {
  /** Called after the host's members have changed. */
  update(): void;
  send(text: string): void;
  destroy(): void;
}

/** The exports of chat.js. */
export interface ChatModule {
  mountChat(host: Host): Chat;
}
