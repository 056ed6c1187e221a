import { useQuery } from "@tanstack/react-query";
import { ThreadAgentsDocument } from "../../generated";
import { client } from "../data";

export function useAgents() {
  return useQuery({
    queryKey: [ThreadAgentsDocument],
    queryFn: async () => (await client.request(ThreadAgentsDocument, {})).agents,
    staleTime: 60_000, // Every reply asks for its agent's name as it scrolls into view.
  });
}
