import { QueryClient } from "@tanstack/react-query";
import { Client, ClientError } from "../../../client";
import type { PersonFragment } from "../../generated";
import { createStore } from "../ui/store";

// This script is at <base>/static/explorer/assets/, whatever prefix the base has.
const script = import.meta.url;
export const base = new URL("../../../", script);

/** Who is signed in: null for nobody, undefined until the server has said. */
export const signedIn = createStore<PersonFragment | null | undefined>(undefined);

export const client = new Client({
  base,
  credential: "cookie",
  onUnauthenticated: () => signedIn.get() && become(null),
});

export const cache = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (failures, error) => failures < 2 && error instanceof ClientError && error.transient,
      // Otherwise a browser that is offline shows a spinner for ever.
      networkMode: "always",
      refetchOnReconnect: true,
    },
  },
});

/** Nothing that was loaded for one person is left for the next. */
export function become(person: PersonFragment | null) {
  if (person?.id !== signedIn.get()?.id) {
    client.rebind();
    cache.clear();
  }
  signedIn.set(person);
}
