/** A failure with the server's code, or NETWORK if the server gave no answer. */
export class ClientError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }

  /** The same request may work later, and may even have worked this time. */
  get transient(): boolean {
    return ["NETWORK", "UNAVAILABLE", "INTERNAL"].includes(this.code);
  }
}

export interface WireError {
  message: string;
  extensions?: { code?: unknown };
}

export function fromWire({ message, extensions }: WireError): ClientError {
  return new ClientError(String(extensions?.code ?? "BAD_INPUT"), message);
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof ClientError ? error.code : undefined;
}
