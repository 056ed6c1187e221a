import { stored } from "./storage";

/** Explorer's cookie, or else a pasted key, or else why there is neither, if anything went wrong. */
export type Session = { hasCookie?: boolean; key?: string; problem?: string };

const savedKey = stored("key");

/** The server heeds the cookie only beside this header, which another site's page cannot send. */
export const WITH_COOKIE = { "X-Requested-With": "rejoinder" };

export const authorization = (key: string) => ({ Authorization: `Bearer ${key}` });

export async function openSession(): Promise<Session> {
  if ((await whoIs(WITH_COOKIE)).data?.me) return { hasCookie: true };
  const key = savedKey.get();
  if (key && (await isRefused(key))) {
    return { problem: "The server no longer accepts the key saved in this browser." };
  }
  return { key };
}

/** Sign in with a pasted key. Resolves to what is wrong with it, if anything is. */
export async function signIn(pasted: string): Promise<string | undefined> {
  const key = pasted.trim().replace(/^Bearer\s+/i, "");
  if (!/^[!-~]+$/.test(key) || (await isRefused(key))) {
    return "The server does not accept that key.";
  }
  savedKey.set(key);
  location.reload();
}

export async function signOut({ hasCookie }: Session) {
  if (hasCookie) await post("sign-out", {}, WITH_COOKIE);
  const key = savedKey.get();
  savedKey.remove();
  // GraphiQL's history and collections keep the headers of past requests.
  for (const [item, value] of Object.entries<string>(localStorage)) {
    if (key && value.includes(key)) localStorage.setItem(item, value.replaceAll(key, "<key>"));
  }
  location.reload();
}

const whoIs = (headers: object) => post(location.pathname, { query: "{ me { id } }" }, headers);

/** Only a plain refusal counts: a server that is down says nothing about the key. */
async function isRefused(key: string) {
  const { errors } = await whoIs(authorization(key));
  return errors?.[0]?.extensions?.code === "UNAUTHENTICATED";
}

type Answer = { data?: { me?: object }; errors?: { extensions?: { code?: string } }[] };

/** The server's JSON, whatever the status, or an empty answer if none came. */
async function post(url: string, body: object, headers: object): Promise<Answer> {
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(10_000),
    });
    return await response.json();
  } catch {
    return {};
  }
}
