// CopilotKit's built-in agent, with its threads in memory.
import { createServer } from "node:http";

import { createOpenAI } from "@ai-sdk/openai";
import { BuiltInAgent, CopilotRuntime, InMemoryAgentRunner } from "@copilotkit/runtime/v2";
import { createCopilotNodeListener } from "@copilotkit/runtime/v2/node";

// `chat` picks Chat Completions, which the other servers use too.
const agent = new BuiltInAgent({ model: createOpenAI().chat("mock") });
const runtime = new CopilotRuntime({
  agents: { default: agent },
  runner: new InMemoryAgentRunner(),
});

createServer(createCopilotNodeListener({ runtime, basePath: "/api" })).listen({
  host: "127.0.0.1",
  port: Number(process.argv[2]),
  backlog: 2048,
});
