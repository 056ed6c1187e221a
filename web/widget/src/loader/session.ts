import { ClientError, codeOf } from "../../../client/errors";
import { fetchJson } from "../../../client/http";
import type { Session, Store } from "./contract";
import type { SignedVisitor } from "./signedVisitor";

const REFRESH_TOKEN_KEY = "refreshToken";

interface Grant {
  token: string;
  refreshToken: string;
  pinnedAgentId: string;
  conversationId: string | null;
}

interface SessionOptions {
  url: URL;
  widgetKey: string;
  /** The token of a mailed link. It takes the place of every other credential. */
  link?: string;
  /** Where the anonymous guest's refresh token is kept. */
  guest: Store;
  signedVisitor?: SignedVisitor;
  /** The guests whose conversations become the signed visitor's. */
  merged: Store[];
  /** Called once the server has accepted the identity, and merged the guests into it. */
  onIdentified(): void;
}

/**
 * One visitor's tokens, fetched only when first needed. A signed visitor's tokens are never stored,
 * so the browser's next user cannot inherit them.
 */
export class VisitorSession implements Session {
  onError?: Session["onError"];
  readonly #options: SessionOptions;
  #grant?: Promise<Grant>;
  #lastToken?: string;
  #signedRefreshToken?: string;
  #closed = false;

  constructor(options: SessionOptions) {
    this.#options = options;
  }

  get exists(): boolean {
    const { link, signedVisitor, guest } = this.#options;
    return Boolean(link ?? signedVisitor ?? guest.get(REFRESH_TOKEN_KEY));
  }

  async token(): Promise<string> {
    this.#lastToken = (await this.#current()).token;
    return this.#lastToken;
  }

  async agentId(): Promise<string> {
    return (await this.#current()).pinnedAgentId;
  }

  async conversationId(): Promise<string | null> {
    return (await this.#current()).conversationId;
  }

  /**
   * Drops the rejected token, unless another request's refusal has already replaced it. Only the
   * server judges expiry: this device's clock may be wrong.
   */
  invalidate(rejected: string): void {
    if (rejected === this.#lastToken) this.#grant = this.#lastToken = undefined;
  }

  close(): void {
    this.#closed = true;
  }

  #current(): Promise<Grant> {
    this.#grant ??= this.#newGrant().catch((error) => {
      this.#grant = undefined;
      if (error instanceof ClientError && !error.transient && !this.#closed) this.onError?.(error);
      throw error;
    });
    return this.#grant;
  }

  #newGrant(): Promise<Grant> {
    const { link, signedVisitor } = this.#options;
    if (link !== undefined) return this.#exchange({ link });
    return signedVisitor ? this.#signedGrant() : this.#guestGrant();
  }

  async #guestGrant(): Promise<Grant> {
    const { guest } = this.#options;
    const refreshToken = guest.get<string>(REFRESH_TOKEN_KEY);
    const grant = (await this.#refresh(refreshToken)) ?? (await this.#exchange({}));
    // Another tab created a guest meanwhile. Use that one, since a browser should have only one.
    if (!refreshToken && guest.get(REFRESH_TOKEN_KEY)) return this.#guestGrant();
    guest.set(REFRESH_TOKEN_KEY, grant.refreshToken);
    return grant;
  }

  async #signedGrant(): Promise<Grant> {
    const { merged, signedVisitor, onIdentified } = this.#options;
    let grant = await this.#refresh(this.#signedRefreshToken);
    if (!grant) {
      const identity = await signedVisitor?.nextJwt();
      for (const guest of merged) {
        grant = (await this.#refresh(guest.get(REFRESH_TOKEN_KEY), identity)) ?? grant;
        guest.set(REFRESH_TOKEN_KEY, undefined);
      }
      grant ??= await this.#exchange({ identity });
      onIdentified();
    }
    this.#signedRefreshToken = grant.refreshToken;
    return grant;
  }

  /** Resolves to undefined if there is no refresh token, or the server refuses it. */
  async #refresh(refreshToken?: string, identity?: string): Promise<Grant | undefined> {
    if (refreshToken) return this.#exchange({ refreshToken, identity }).catch(ignoreRefreshRefused);
  }

  async #exchange(credentials: Record<string, string | undefined>): Promise<Grant> {
    const { url, widgetKey } = this.#options;
    const grant = await fetchJson<Grant>(url, { widgetKey, ...credentials });
    if (this.#closed) throw new ClientError("REBOUND", "The identity has changed");
    return grant;
  }
}

function ignoreRefreshRefused(error: unknown): undefined {
  if (codeOf(error) !== "REFRESH_REFUSED") throw error;
}
