import { useSearchParams } from "wouter";

/** State that is kept in the address's query, so that a filtered view can be linked to. */
export function useParam(name: string, fallback = "") {
  const [params, setParams] = useSearchParams();
  function set(value: string) {
    const next = new URLSearchParams(location.search);
    if (value === fallback) next.delete(name);
    else next.set(name, value);
    setParams(next, { replace: true });
  }
  return [params.get(name) ?? fallback, set] as const;
}
