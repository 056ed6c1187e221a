export { useAddress, useParam } from "./address";
export { base, client } from "./client";
export { mutate, refresh, usePagedQuery, useQuery, useSubscription } from "./hooks";
export { hasRole, useMe } from "./session";
