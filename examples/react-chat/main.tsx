import { Rejoinder } from "@rejoinder/client";
import { useConversation } from "@rejoinder/client/react";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";

const client = new Rejoinder({
  url: import.meta.env.VITE_REJOINDER_URL ?? "http://127.0.0.1:8000",
  credential: { widgetKey: "pk_chat", storage: localStorage },
});

function Chat() {
  const [conversationId, setConversationId] = useState(localStorage.getItem("conversation"));
  const [draft, setDraft] = useState("");
  const chat = useConversation(client, { agentId: "support", conversationId, onCreated: open });

  function open(id: string | null) {
    if (id) localStorage.setItem("conversation", id);
    else localStorage.removeItem("conversation");
    setConversationId(id);
  }

  async function submit() {
    if (!draft.trim()) return;
    setDraft("");
    if (!(await chat.send(draft))) setDraft((typed) => typed || draft);
  }

  return (
    <>
      <h1>{chat.title ?? "Tea shop"}</h1>
      {chat.hasEarlier && (
        <button type="button" onClick={chat.loadEarlier}>
          Show earlier
        </button>
      )}
      <div role="log" aria-busy={chat.busy || chat.loading}>
        {chat.messages.map(({ id, role, text, errorMessage }) => (
          <article key={id} className={role}>
            {text || errorMessage}
          </article>
        ))}
      </div>
      {chat.approvals.map(({ id, tool, arguments: values }) => (
        <p key={id}>
          Allow {tool} with {values}?{" "}
          <button type="button" onClick={() => chat.answer(id, true)}>
            Allow
          </button>{" "}
          <button type="button" onClick={() => chat.answer(id, false)}>
            Deny
          </button>
        </p>
      ))}
      {chat.messages.some(({ approval }) => approval?.decision === null && !approval.canAnswer) && (
        <p>Waiting for our team's approval.</p>
      )}
      <p role="status">{chat.reconnecting ? "Reconnecting…" : chat.error?.message}</p>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <input
          aria-label="Message"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <button type="submit">Send</button>
        <button type="button" disabled={!chat.busy} onClick={chat.stop}>
          Stop
        </button>
        <button type="button" disabled={chat.busy || !chat.id} onClick={() => chat.regenerate()}>
          Regenerate
        </button>
        <button type="button" disabled={!chat.id} onClick={() => open(null)}>
          New chat
        </button>
      </form>
    </>
  );
}

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <Chat />
  </StrictMode>,
);
