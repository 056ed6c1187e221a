// CopilotKit's built-in agent, with its threads in memory.
import { createServer } from "node:http";

import { createOpenAI } from "@ai-sdk/openai";
import { BuiltInAgent, CopilotRuntime, defineTool, InMemoryAgentRunner } from "@copilotkit/runtime/v2";
import { createCopilotNodeListener } from "@copilotkit/runtime/v2/node";
import { z } from "zod";

// `chat` picks Chat Completions, which the other servers use too.
const model = createOpenAI().chat("mock");
const findOrder = defineTool({
  name: "find_order",
  description: "Look up an order.",
  parameters: z.object({ order_id: z.string() }),
  execute: async ({ order_id }) => ({ id: order_id, state: "shipped" }),
});
const runtime = new CopilotRuntime({
  agents: {
    default: new BuiltInAgent({ model }),
    website: new BuiltInAgent({ model, tools: [findOrder], maxSteps: 2 }),
  },
  runner: new InMemoryAgentRunner(),
});

createServer(createCopilotNodeListener({ runtime, basePath: "/api" })).listen({
  host: "127.0.0.1",
  port: Number(process.argv[2]),
  backlog: 2048,
});
