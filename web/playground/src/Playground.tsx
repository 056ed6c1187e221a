import { GraphiQL } from "graphiql";
import { useMemo } from "react";
import { EventLog } from "./EventLog";
import { exampleTabs } from "./examples";
import { RunGuard } from "./RunGuard";
import { SignIn } from "./SignIn";
import { authorization, type Session, signOut } from "./session";
import { createPlaygroundTransport } from "./transport";

export function Playground({ session }: { session: Session }) {
  const { key, hasCookie, problem } = session;
  const isSignedIn = hasCookie || key;
  const transport = useMemo(() => createPlaygroundTransport(session), [session]);
  const brand = (
    <>
      Rejoinder
      <RunGuard />
      {isSignedIn && (
        <button type="button" className="sign-out" onClick={() => signOut(session)}>
          Sign out
        </button>
      )}
    </>
  );
  return (
    <>
      {!isSignedIn && <SignIn problem={problem} />}
      <GraphiQL
        brand={brand}
        transport={transport}
        defaultTabs={exampleTabs}
        defaultQuery=""
        // Tabs do not store headers, so each one, old or new, starts from the current key.
        defaultHeaders={key && JSON.stringify(authorization(key), null, 2)}
        shouldPersistHeaders={false}
        defaultEditorToolsVisibility="variables"
      >
        <GraphiQL.Footer>
          <EventLog />
        </GraphiQL.Footer>
      </GraphiQL>
    </>
  );
}
