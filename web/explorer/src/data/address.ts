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

/** Makes links that keep these parameters, as a list's links keep its filters. */
export function useAddress(...kept: string[]) {
  const [params] = useSearchParams();
  const query = new URLSearchParams([...params].filter(([name]) => kept.includes(name)));
  return (path: string) => (query.size > 0 ? `${path}?${query}` : path);
}
