import { ClientError } from "../../../client";
import type { Identity } from "../types";

/** A visitor for whom the site has signed. */
export class Known {
  /** Only for keeping visitors' drafts apart. It is the server that checks the claim. */
  readonly subject: string;
  #identity: Identity;
  #unused?: string;

  constructor(identity: Identity, jwt: string) {
    this.subject = subjectOf(jwt);
    this.#identity = identity;
    this.#unused = jwt;
  }

  /** Takes a newer identity if it is the same visitor's, and says whether it is. */
  renew(identity: Identity, jwt: string): boolean {
    if (subjectOf(jwt) !== this.subject) return false;
    this.#identity = identity;
    return true;
  }

  async proof(): Promise<string> {
    const unused = this.#unused;
    this.#unused = undefined;
    const jwt = unused ?? (await jwtOf(this.#identity));
    if (subjectOf(jwt) === this.subject) return jwt;
    throw new ClientError("IDENTITY_REFUSED", "The site now signs for somebody else");
  }
}

export async function jwtOf(identity: Identity): Promise<string> {
  return typeof identity === "function" ? identity() : identity;
}

function subjectOf(jwt: string): string {
  try {
    const payload = (jwt.split(".")[1] ?? "").replace(/-/g, "+").replace(/_/g, "/");
    return String(JSON.parse(atob(payload)).sub);
  } catch {
    throw new ClientError("IDENTITY_REFUSED", "The identity is not a JWT");
  }
}
