import { useGraphiQL } from "@graphiql/react";
import { useLayoutEffect } from "react";

/**
 * Disables Run until the editors have loaded, since GraphiQL ignores a click before then. It has no
 * prop for that, so this sets the attribute itself.
 */
export function RunGuard() {
  const isReady = useGraphiQL((state) => Boolean(state.queryEditor && state.responseEditor));
  useLayoutEffect(() => {
    const run = document.querySelector(".graphiql-execute-button-primary");
    run?.toggleAttribute("disabled", !isReady);
  }, [isReady]);
  return null;
}
