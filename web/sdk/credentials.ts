import type { TokenProvider } from "../client/client";
import { codeOf } from "../client/errors";
import { fetchJson } from "../client/http";

interface Guest {
  widgetKey: string;
  /** Where the guest is remembered, such as localStorage. Without it, each client is a new guest. */
  storage?: {
    getItem(key: string): string | null;
    setItem(key: string, value: string): void;
  };
  /** Outside a browser: one of the widget's allowed origins. */
  origin?: string;
}

/**
 * An API key, a widget's guest, or a function that gets a bearer token. The function is called at
 * first use, and again whenever the server rejects its last token.
 */
export type Credential = { key: string } | { token(): string | Promise<string> } | Guest;

export function tokenProvider(credential: Credential, base: URL): TokenProvider {
  if ("key" in credential) return cached(async () => credential.key);
  if ("token" in credential) return cached(async () => credential.token());
  return cached(guestTokens(credential, new URL("widget/session", base)));
}

function cached(fetchToken: () => Promise<string>): TokenProvider {
  let current: Promise<string> | undefined;
  let last: string | undefined;
  return {
    async token() {
      current ??= fetchToken().catch((error) => {
        current = undefined;
        throw error;
      });
      last = await current;
      return last;
    },
    invalidate(rejected) {
      if (rejected === last) current = last = undefined;
    },
  };
}

function guestTokens({ widgetKey, storage, origin }: Guest, url: URL): () => Promise<string> {
  const storageKey = `rejoinder-client:${widgetKey}`;
  const init = origin ? { headers: { Origin: origin } } : {};
  const exchange = (refreshToken?: string) =>
    fetchJson<{ token: string; refreshToken: string }>(url, { widgetKey, refreshToken }, init);
  let refreshToken: string | undefined;

  return async () => {
    refreshToken ??= storage?.getItem(storageKey) ?? undefined;
    const grant = await exchange(refreshToken).catch((error) => {
      if (codeOf(error) !== "REFRESH_REFUSED") throw error;
      return exchange();
    });
    refreshToken = grant.refreshToken;
    storage?.setItem(storageKey, refreshToken);
    return grant.token;
  };
}
