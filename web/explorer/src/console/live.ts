import { ActiveRunUpdatesDocument } from "../../generated";
import { useSubscription } from "../data";
import { cache } from "../data/client";

const PAUSE_MS = 1000;

/** For each query that is being reloaded, whether it has changed again meanwhile. */
const reloading = new Map<string, boolean>();

/** Reloads a query at most once a second, however often it is told to, and misses no change. */
export async function reload(query: string) {
  if (reloading.has(query)) return void reloading.set(query, true);
  const filter = { queryKey: [query] };
  do {
    // A request that is already under way may have been answered before the change.
    reloading.set(query, cache.isFetching(filter) > 0);
    await cache.invalidateQueries(filter, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  } while (reloading.get(query));
  reloading.delete(query);
}

/** Reloads these queries when runs start or end. Its data is the number of active runs. */
export function useRunChanges(...queries: string[]) {
  return useSubscription(ActiveRunUpdatesDocument, {}, () => queries.forEach(reload));
}
