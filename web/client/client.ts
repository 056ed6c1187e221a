import { ClientError, codeOf, fromWire, type WireError } from "./errors";
import { fetchJson, fetchOrThrow } from "./http";
import { type Sink, Socket, type SocketState } from "./socket";

/**
 * A GraphQL operation's text, typed with its result and variables. codegen.js generates one for
 * each operation in a .graphql file.
 */
export type Operation<Result, Variables> = string & {
  readonly types?: (variables: Variables) => Result;
};

export interface TokenProvider {
  /** Returns a token that has not expired. */
  token(): Promise<string>;
  /** Called when the server rejects a token, so that the next one is new. */
  invalidate(rejected: string): void;
}

export type Credential = TokenProvider | "cookie";

export interface Attachment {
  id: string;
  name: string;
  mediaType: string;
  size: number;
}

export interface ClientOptions {
  /** The server's URL, with any path prefix and a trailing slash. */
  base: URL;
  credential: Credential;
  /** Called when the cookie is missing or no longer valid. */
  onUnauthenticated?(): void;
}

export class Client {
  readonly #options: ClientOptions;
  readonly #socket: Socket;
  readonly #watchers = new Set<(state: SocketState) => void>();
  #identity: { credential: Credential };

  constructor(options: ClientOptions) {
    this.#options = options;
    this.#identity = { credential: options.credential };
    let socketToken: string | undefined;
    this.#socket = new Socket(this.url("graphql"), {
      params: async () => {
        socketToken = await tokenOf(this.#identity.credential);
        return headersFor(socketToken);
      },
      onUnauthenticated: () => this.#handleUnauthenticated(socketToken),
      onState: (state) => {
        for (const watcher of this.#watchers) watcher(state);
      },
    });
  }

  url(path: string): URL {
    return new URL(path, this.#options.base);
  }

  request<Result, Variables>(
    query: Operation<Result, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Result> {
    return this.#withAuth(async (init) => {
      type Payload = { data: Result; errors?: WireError[] };
      const response = await fetchJson<Payload>(this.url("graphql"), { query, variables }, init);
      if (response.errors?.[0]) throw fromWire(response.errors[0]);
      return response.data;
    });
  }

  /** POSTs to a JSON route other than /graphql, such as "sign-in". */
  async post<Result>(path: string, body: object = {}): Promise<Result> {
    return fetchJson(this.url(path), body, initFor(await tokenOf(this.#identity.credential)));
  }

  upload(file: File, signal?: AbortSignal, path = "attachments"): Promise<Attachment> {
    const url = this.url(`${path}?name=${encodeURIComponent(file.name)}`);
    return this.#withAuth((init) =>
      fetchOrThrow(url, { ...init, method: "POST", body: file, signal }, (response) =>
        response.json(),
      ),
    );
  }

  download(attachmentId: string): Promise<Blob> {
    const url = this.url(`attachments/${encodeURIComponent(attachmentId)}`);
    return this.#withAuth((init) => fetchOrThrow(url, init, (response) => response.blob()));
  }

  /**
   * Starts a subscription and returns a function that stops it. It survives reconnects, and ends
   * only when stopped or when the server rejects it. `variables` may be a function, which is called
   * each time the subscription starts or restarts.
   */
  subscribe<Result, Variables extends Record<string, unknown>>(
    query: Operation<Result, Variables>,
    variables: NoInfer<Variables | (() => Variables)>,
    sink: Sink<NoInfer<Result>>,
  ): () => void {
    const current = typeof variables === "function" ? variables : () => variables;
    return this.#socket.subscribe(query, current, sink);
  }

  get socketState(): SocketState {
    return this.#socket.state;
  }

  readonly watchSocket = (watcher: (state: SocketState) => void): (() => void) => {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  };

  /**
   * Switches to another identity. The previous identity's subscriptions end and its requests in
   * flight fail with REBOUND, so none of its data arrives afterwards.
   */
  switchIdentity(credential: Credential = this.#identity.credential): void {
    this.#identity = { credential };
    this.#socket.close();
  }

  async #withAuth<T>(send: (init: RequestInit) => Promise<T>): Promise<T> {
    const identity = this.#identity;
    let token: string | undefined;
    const attempt = async () => {
      try {
        token = await tokenOf(identity.credential);
        this.#assertCurrent(identity);
        return await send(initFor(token));
      } finally {
        this.#assertCurrent(identity);
      }
    };
    return attempt().catch((error) => {
      if (codeOf(error) !== "UNAUTHENTICATED") throw error;
      this.#handleUnauthenticated(token);
      if (identity.credential === "cookie") throw error;
      return attempt();
    });
  }

  #assertCurrent(identity: object): void {
    if (identity !== this.#identity) throw new ClientError("REBOUND", "The identity has changed");
  }

  #handleUnauthenticated(token: string | undefined): void {
    const { credential } = this.#identity;
    if (credential === "cookie") this.#options.onUnauthenticated?.();
    else if (token !== undefined) credential.invalidate(token);
  }
}

/** Resolves to undefined for the cookie, which the browser sends by itself. */
async function tokenOf(credential: Credential): Promise<string | undefined> {
  return credential === "cookie" ? undefined : credential.token();
}

function headersFor(token: string | undefined): Record<string, string> {
  if (token === undefined) return { "X-Requested-With": "rejoinder" };
  return { Authorization: `Bearer ${token}` };
}

function initFor(token: string | undefined): RequestInit {
  return { credentials: token === undefined ? "same-origin" : "omit", headers: headersFor(token) };
}
