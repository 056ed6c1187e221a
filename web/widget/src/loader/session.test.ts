import { afterEach, expect, test, vi } from "vitest";
import type { Store } from "./contract";
import { VisitorSession } from "./session";

afterEach(() => vi.unstubAllGlobals());

test("two refusals of one token renew it once", async () => {
  let issued = 0;
  vi.stubGlobal("fetch", async () => Response.json({ token: `token ${++issued}` }));
  const session = new VisitorSession({
    url: new URL("http://127.0.0.1/widget/session"),
    widgetKey: "pk_site",
    guest: { get: () => undefined, set() {} } as unknown as Store,
    merged: [],
    onIdentified() {},
  });
  const refused = await session.token();

  session.invalidate(refused);
  expect(await session.token()).toBe("token 2");
  session.invalidate(refused);
  expect(await session.token()).toBe("token 2");
});
