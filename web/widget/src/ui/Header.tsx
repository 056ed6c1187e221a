import { useRef, useState } from "preact/hooks";
import { useWidget } from "./hooks";
import { Icon, IconButton, type IconName } from "./Icon";
import { isMailOffered } from "./Mail";

export type View = "chat" | "conversations" | "forget" | "mail";

type Item = [icon: IconName, label: string, action: () => unknown];

export function Header({ view, navigate }: { view: View; navigate(view: View): void }) {
  const { host, visitor, theme, t } = useWidget();
  const { thread } = visitor;
  const operator =
    thread?.handoff?.state === "TAKEN_OVER" && (thread.handoff.operatorName ?? t("operator"));
  const hasUnreadElsewhere = host.unreadIn.some((id) => id !== visitor.conversationId);

  const inChat = (action: () => unknown) => () => {
    void action();
    navigate("chat");
  };
  const { byLink } = host;
  const items: Item[] = [];
  if (!byLink) items.push(["plus", t("newConversation"), inChat(() => visitor.show(null))]);
  if (visitor.canRequestPerson) {
    items.push([
      "person",
      t("askForPerson"),
      inChat(() => visitor.attempt(visitor.requestPerson())),
    ]);
  }
  if (thread && isMailOffered(host, thread))
    items.push(["mail", t("mail"), () => navigate("mail")]);
  if (thread) {
    items.push([
      "download",
      t("transcript"),
      inChat(() => visitor.attempt(visitor.saveTranscript(thread))),
    ]);
  }
  if (visitor.session.exists && !byLink)
    items.push(["trash", t("forget"), () => navigate("forget")]);

  return (
    <div class="header">
      {view === "chat" ? (
        <>
          <span class="avatar">
            <Icon name={operator ? "person" : "chat"} />
          </span>
          <div class="heading">
            <h2 dir="auto">{theme.title}</h2>
            <p dir="auto">{operator ? t("personJoined", { name: operator }) : t("subtitle")}</p>
          </div>
          {!byLink && (
            <IconButton
              icon="history"
              class={hasUnreadElsewhere ? "icon-button has-unread" : "icon-button"}
              aria-description={hasUnreadElsewhere ? t("unread") : undefined}
              label={t("conversations")}
              onClick={() => navigate("conversations")}
            />
          )}
          {(!byLink || thread?.loaded) && <Menu label={t("menu")} items={items} />}
        </>
      ) : (
        <>
          <IconButton icon="back" label={t("back")} onClick={() => navigate("chat")} />
          <div class="heading">
            <h2>{t(view)}</h2>
          </div>
        </>
      )}
      {!host.inline && (
        <IconButton icon="close" label={t("close")} onClick={() => host.setOpen(false)} />
      )}
    </div>
  );
}

function Menu({ label, items }: { label: string; items: Item[] }) {
  const [open, setOpen] = useState(false);
  const list = useRef<HTMLDivElement>(null);
  const buttons = () => [...(list.current?.querySelectorAll("button") ?? [])];

  const toggle = () => {
    setOpen(!open);
    setTimeout(() => buttons()[0]?.focus());
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const at = buttons().indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined)
      buttons()
        .at(to % items.length)
        ?.focus();
    else if (event.key === "Escape")
      (list.current?.previousElementSibling as HTMLElement | null)?.focus();
    else return;
    event.preventDefault();
  };

  return (
    <div class="menu">
      <IconButton
        icon="more"
        label={label}
        aria-haspopup="menu"
        aria-expanded={open}
        onMouseDown={(event) => event.preventDefault()} // Otherwise the menu closes on blur, and the click reopens it.
        onClick={toggle}
      />
      {open && (
        <div
          ref={list}
          role="menu"
          aria-label={label}
          onKeyDown={onKeyDown}
          onMouseDown={(event) => event.preventDefault()} // Safari does not focus a clicked button.
          onFocusOut={(event) => setOpen(event.currentTarget.contains(event.relatedTarget as Node))}
        >
          {items.map(([icon, text, action]) => (
            <button
              key={icon}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                setOpen(false);
                action();
              }}
            >
              <Icon name={icon} />
              {text}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
