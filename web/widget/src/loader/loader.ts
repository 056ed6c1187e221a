import { ClientError, codeOf } from "../../../client/errors";
import { backoff, fetchJson } from "../../../client/http";
import type { Appearance, Context, MountOptions, WidgetEvents } from "../types";
import { ChatScript } from "./chatScript";
import { currentPage } from "./context";
import type { Chat, Config, Host, Store, Visitor } from "./contract";
import { Frame } from "./frame";
import { Identities } from "./identities";
import { Translation } from "./language";
import { BrowserStore } from "./store";
import { Unread } from "./unread";
import { enqueue, openConversation, openConversationIn, queuedIn } from "./unsent";

const CONFIG_TRIES = 5;

/** The part of one widget that every page view needs. It mounts the chat when that is needed. */
export class Loader implements Host {
  readonly base: URL;
  readonly inline: boolean;
  readonly byLink: boolean;
  readonly identities: Identities;
  config?: Config;
  context?: Context;
  appearance: Appearance = {};
  openedOnThisPage = false;

  readonly #options: MountOptions;
  readonly #tabStore: Store;
  readonly #frame = new Frame();
  readonly #script: ChatScript;
  readonly #translation: Translation;
  readonly #unread = new Unread(this, () => this.#update());
  readonly #events = new EventTarget();
  readonly #lifetime = new AbortController();
  readonly #languageObserver = new MutationObserver(() => this.#translation.load());
  #pageAppearance: Appearance;
  #chat?: Chat;
  #shownUnread = 0;

  constructor(base: URL, options: MountOptions, link?: string) {
    const { widgetKey, preview, target, appearance = {} } = options;
    this.byLink = link !== undefined;
    // A link's data lasts as long as its tab, apart from any visitor's and any other link's.
    const name = `rejoinder:${widgetKey}${this.byLink ? ` link ${link?.slice(-12)}` : ""}`;
    const isShared = !preview && !this.byLink;
    this.base = base;
    this.inline = Boolean(target);
    this.#options = options;
    this.#pageAppearance = appearance;
    this.#tabStore = new BrowserStore(name, () => (preview ? undefined : sessionStorage));
    this.#script = new ChatScript(base, this.#update);
    this.#translation = new Translation(base, () => this.configure({}));
    this.identities = new Identities({
      url: new URL("widget/session", base),
      widgetKey,
      link,
      store: isShared ? new BrowserStore(name, () => localStorage) : this.#tabStore,
      tabStore: this.#tabStore,
      channel: isShared ? new BroadcastChannel(name) : undefined,
      onChange: this.#update,
    });
    this.#listen(name);
    this.configure({});
    (target ?? document.body).append(this.#frame.element);
    void this.#loadConfig();
    void this.#translation.load();
  }

  get isOpen(): boolean {
    return this.inline || this.#tabStore.get("open") === true;
  }

  get isReady(): boolean {
    return Boolean(this.#translation.strings && (this.config ?? this.#options.preview));
  }

  get visitor(): Visitor {
    return this.identities.visitor;
  }

  get unreadIn(): string[] {
    return this.#unread.conversationIds;
  }

  get container(): HTMLElement {
    return this.#frame.container;
  }

  get launcher(): HTMLElement {
    return this.#frame.launcher;
  }

  /** Opens or closes the panel. It opens on what the badge counted, unless `stay` is true. */
  setOpen(open: boolean, stay = false): void {
    if (this.inline || open === this.isOpen) return;
    const { unreadIn, visitor } = this;
    const isElsewhere = !unreadIn.includes(openConversationIn(visitor.store) ?? "");
    if (open && !stay && unreadIn[0] && isElsewhere) openConversation(visitor.store, unreadIn[0]);
    this.openedOnThisPage = true;
    this.#tabStore.set("open", open || undefined);
    this.#update();
    this.emit(open ? "open" : "close", undefined);
  }

  send(text: string): void {
    this.setOpen(true, true);
    const { store } = this.visitor;
    if (this.#chat) this.#chat.send(text);
    // Stored at once, in case the visitor leaves before the chat has loaded.
    else if (text.trim()) {
      enqueue(store, {
        text: text.trim(),
        attachments: [],
        conversationId: openConversationIn(store),
        branchId: store.get("branch") ?? null,
        after: Number.MAX_SAFE_INTEGER,
        page: currentPage(),
        context: this.context,
      });
    }
  }

  configure(changes: Appearance): void {
    const page = { ...this.#pageAppearance, ...changes };
    const server: Appearance = (!this.#options.preview && this.config) || {};
    const wording = Object.entries({ ...server.strings, ...page.strings });
    this.#pageAppearance = page;
    this.appearance = {
      ...page,
      title: page.title || server.title,
      greeting: page.greeting || server.greeting,
      color: page.color || server.color,
      suggestions: page.suggestions ?? server.suggestions,
      strings: {
        ...this.#translation.strings,
        ...Object.fromEntries(wording.filter(([, text]) => text)),
      },
    };
    this.#update();
  }

  forget(): void {
    this.identities.forget();
  }

  setUnread(conversationId: string | undefined, count: number): void {
    this.#unread.setLive(conversationId, count);
    if (this.#unread.total !== this.#shownUnread) this.#render();
  }

  destroy(): void {
    this.#lifetime.abort();
    this.#languageObserver.disconnect();
    this.identities.close();
    this.#unread.close();
    this.#chat?.destroy();
    this.#frame.element.remove();
  }

  on<Name extends keyof WidgetEvents>(name: Name, listener: (detail: WidgetEvents[Name]) => void) {
    const relay = (event: Event) => listener((event as CustomEvent).detail);
    this.#events.addEventListener(name, relay);
    return () => this.#events.removeEventListener(name, relay);
  }

  emit<Name extends keyof WidgetEvents>(name: Name, detail: WidgetEvents[Name]): void {
    // Deferred, so that a listener which calls the widget sees consistent state.
    queueMicrotask(() => this.#events.dispatchEvent(new CustomEvent(name, { detail })));
  }

  reportError(error: unknown): void {
    const code = codeOf(error) ?? "INTERNAL";
    const message = error instanceof Error ? error.message : String(error);
    if (code !== "REBOUND") this.emit("error", { code, message });
  }

  #listen(storagePrefix: string): void {
    const options = { signal: this.#lifetime.signal };
    const onOnline = () => {
      this.#script.endWait();
      void this.#unread.poll();
      if (!this.config) void this.#loadConfig();
    };
    addEventListener("online", onOnline, options);
    document.addEventListener("visibilitychange", this.#unread.poll, options);
    addEventListener(
      "storage",
      ({ key }) => key?.startsWith(storagePrefix) && this.#update(),
      options,
    );
    addEventListener(
      "pageshow",
      (event) => event.persisted && this.identities.onPageRestored(),
      options,
    );
    this.#frame.prefersDark.addEventListener("change", () => this.#render(), options);
    this.#languageObserver.observe(document.documentElement, { attributeFilter: ["lang"] });
    this.launcher.onclick = () => this.setOpen(!this.isOpen);
    this.launcher.onpointerenter = () => this.#loadChat();
  }

  readonly #update = (): void => {
    if (this.#lifetime.signal.aborted) return;
    const { store } = this.visitor;
    const isNeeded =
      this.isOpen ||
      queuedIn(store).some((message) => !message.refusal) ||
      Date.now() < (store.get<number>("listenUntil") ?? 0);
    if (isNeeded) this.#loadChat();
    if (this.isReady) this.#unread.followVisitor();
    // The chat sends queued messages at once, and the config says what goes with them.
    if (!this.#chat && this.isReady && this.#translation.isComplete) {
      this.#render(); // Shows the frame first, since the chat cannot take the focus while hidden.
      this.#chat = this.#script.module?.mountChat(this);
    }
    this.#render();
    this.#chat?.update();
  };

  #render(): void {
    const { appearance, inline, isReady, isOpen } = this;
    const chat = this.#chat ? "loaded" : this.#script.failures > 0 ? "failed" : "absent";
    const unread = this.#unread.total;
    if (unread !== this.#shownUnread) this.emit("unread", { count: unread });
    this.#shownUnread = unread;
    this.#frame.render({ appearance, inline, isReady, isOpen, chat, unread });
  }

  #loadChat(): void {
    this.#script.load();
    void this.#translation.load(true);
  }

  async #loadConfig(tries = 1): Promise<void> {
    const key = encodeURIComponent(this.#options.widgetKey);
    if (this.#lifetime.signal.aborted || (this.#options.preview && !key)) return;
    try {
      this.config = await fetchJson<Config>(new URL(`widget/config?key=${key}`, this.base));
      this.configure({});
    } catch (error) {
      if (this.#options.preview) return;
      if (error instanceof ClientError && error.transient && tries < CONFIG_TRIES) {
        setTimeout(() => this.#loadConfig(tries + 1), backoff(tries));
      }
      if (tries > 1) return;
      // CORS hides the response from an origin that is not allowed, so it looks like a network
      // error.
      console.warn(`Rejoinder: is the key right, and ${origin} among its allowed origins?`, error);
      this.reportError(error);
    }
  }
}
