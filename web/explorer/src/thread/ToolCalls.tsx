import { BookOpen, CircleAlert, CircleDashed, Wrench } from "lucide-react";
import { type Source, safeHref, type ToolCall } from "../../../client";
import { Spinner } from "../ui";

export function ToolCalls({ calls, live }: { calls: ToolCall[]; live: boolean }) {
  return (
    <ul className="tool-calls plain-list" aria-label="Tool calls">
      {calls.map((call) => (
        <li key={call.callId}>
          {call.summary ? (
            <details>
              <summary className="row">
                <Heading call={call} live={live} />
                <span className="truncate">{call.summary}</span>
              </summary>
              <pre dir="auto">{call.summary}</pre>
            </details>
          ) : (
            <div className="row">
              <Heading call={call} live={live} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

function Heading({ call, live }: { call: ToolCall; live: boolean }) {
  const finished = call.isError ? <CircleAlert className="failed" /> : <Wrench />;
  const unfinished = live ? <Spinner /> : <CircleDashed />;
  return (
    <>
      {call.finished ? finished : unfinished}
      <code className="truncate">{call.name}</code>
      {call.isError && <span className="visually-hidden">failed</span>}
      {!call.finished && <span>{live ? "Running…" : "Did not finish"}</span>}
    </>
  );
}

export function Sources({ calls }: { calls: ToolCall[] }) {
  const sources = new Map<string, Source>(
    calls.flatMap((call) => call.sources).map((each) => [`${each.location} ${each.title}`, each]),
  );
  if (sources.size === 0) return null;
  return (
    <ul className="row wrap plain-list" aria-label="Sources">
      {[...sources].map(([key, { title, location, url }]) => (
        <li key={key} className="chip" title={location}>
          <BookOpen />
          <a className="truncate" href={safeHref(url)} target="_blank" rel="noreferrer">
            {title}
          </a>
        </li>
      ))}
    </ul>
  );
}
