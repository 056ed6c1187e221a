import { ClientError, fromWire } from "./errors";

const PATIENCE_MS = 30_000;

/** Like fetch, but every failure is a ClientError. Resolves to what `read` makes of the body. */
export async function exchange<T>(
  url: URL,
  init: RequestInit,
  read: (response: Response) => Promise<T>,
): Promise<T> {
  let refusal: ClientError;
  try {
    const response = await fetch(url, init);
    if (response.ok) return await read(response);
    refusal = await refusalIn(response);
  } catch {
    refusal = new ClientError("NETWORK", "The server could not be reached");
  }
  throw refusal;
}

/** POSTs `body` or, without one, GETs. It gives up on a connection that has gone silent. */
export function fetchJson<T>(url: URL, body?: unknown, init: RequestInit = {}): Promise<T> {
  const post = body !== undefined && {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", ...init.headers },
  };
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return exchange(url, { signal, ...init, ...post }, (response) => response.json());
}

async function refusalIn(response: Response): Promise<ClientError> {
  const body = await response.json().catch(() => null);
  if (body?.errorCode) return new ClientError(body.errorCode, body.error);
  if (body?.errors?.[0]) return fromWire(body.errors[0]);
  // The answer is a proxy's.
  const code = [413, 429].includes(response.status) ? "LIMIT_EXCEEDED" : "UNAVAILABLE";
  return new ClientError(code, `The server answered ${response.status}`);
}
