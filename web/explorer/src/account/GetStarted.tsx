import { Check } from "lucide-react";
import { Link } from "wouter";
import { StartProgressDocument, type StartProgressQuery } from "../../generated";
import { base, useQuery } from "../data";
import { LinkButton, Loaded, Page } from "../ui";
import "./account.css";

const BUILT_IN_AGENT = "guide";

function stepsOf(progress: StartProgressQuery) {
  const { modelDefinitions, agentDefinitions, widgetDefinitions, collections } = progress;
  const agents = agentDefinitions.filter(({ id }) => id !== BUILT_IN_AGENT);
  const forAgent = agents[0] ? `?agent=${encodeURIComponent(agents[0].id)}` : "";
  return [
    {
      title: "Connect a model",
      text: "OpenAI, Anthropic, or a server of your own that speaks like either. Test the connection there.",
      link: { href: "/models", children: "Go to Models" },
      done: modelDefinitions.length > 0,
    },
    {
      title: "Add your knowledge",
      text: "Paste your help centre’s address, upload files or write articles. Answers then cite them.",
      link: { href: "/knowledge", children: "Go to Knowledge" },
      done:
        collections.some(({ counts }) => counts.ready > 0) ||
        agents.some(({ knowledge }) => knowledge.length > 0),
    },
    {
      title: "Create an agent",
      text: "Give it a name, its instructions, that model and that knowledge.",
      link: { href: "/agents", children: "Go to Agents" },
      done: agents.length > 0,
    },
    {
      title: "Test it",
      text: "Ask what your customers ask. Save a reply as a test case, to check later changes against it.",
      link: { href: `/chat/new${forAgent}`, children: "Go to Chat" },
      done: progress.testSets.some(({ size }) => size > 0),
    },
    {
      title: "Put it on your site",
      text: "Make a widget for the agent, allow your site’s address, and paste one line into your page.",
      link: { href: "/widgets", children: "Go to Widgets" },
      done: widgetDefinitions.some(({ agentId }) => agents.some(({ id }) => id === agentId)),
    },
    {
      title: "Answer your visitors",
      text: "Write in the widget as a visitor would. The conversation arrives in the inbox, where you can take over.",
      link: { href: "/inbox?filter=ALL", children: "Go to Inbox" },
      done: progress.inbox.nodes.length > 0,
    },
  ];
}

export function GetStarted() {
  const query = useQuery(StartProgressDocument, {});
  return (
    <Page title="Get started" layout="narrow">
      <div className="welcome stack">
        <header>
          <h2>Welcome to Rejoinder</h2>
          <p className="muted">Six steps put your own agent on your site, with no file to edit.</p>
        </header>
        <Loaded query={query}>{(data) => <Steps steps={stepsOf(data)} />}</Loaded>
        <p className="muted">
          To look around first, <Link href="/chat/new">start a chat</Link> or try the widget on the{" "}
          <a href={base.href}>demo page</a>. To share the work,{" "}
          <Link href="/people">invite people</Link>.
        </p>
      </div>
    </Page>
  );
}

function Steps({ steps }: { steps: ReturnType<typeof stepsOf> }) {
  // Knowledge and tests can be skipped, so the next step is the one after the last that is done.
  const next = steps[steps[0]?.done ? steps.findLastIndex((step) => step.done) + 1 : 0];
  return (
    <ol className="steps stack plain-list" aria-label="Steps">
      {steps.map((step, index) => (
        <li key={step.title} className="card">
          <span className={step.done ? "mark success" : "mark neutral"}>
            {step.done ? <Check role="img" aria-label="Done" /> : index + 1}
          </span>
          <div className="grow">
            <h3>{step.title}</h3>
            <p className="muted">{step.text}</p>
          </div>
          <LinkButton variant={step === next ? "primary" : "secondary"} {...step.link} />
        </li>
      ))}
    </ol>
  );
}
