import type { ReactNode } from "react";
import { Button, Code, Dialog } from "../ui";

/** A table cell with a name and an optional line of detail below it. */
export function NameCell({ name, detail }: { name: ReactNode; detail?: ReactNode }) {
  return (
    <span className="name-cell">
      <span className="truncate">
        <bdi>{name}</bdi>
      </span>
      {detail && detail !== name && (
        <span className="truncate hint">
          <bdi>{detail}</bdi>
        </span>
      )}
    </span>
  );
}

/** A list of labels and values. Entries with no value are left out. */
export function DescriptionList({ items }: { items: Record<string, ReactNode> }) {
  return (
    <dl className="description-list">
      {Object.entries(items)
        .filter(([, value]) => value || value === 0)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** Shows a secret that the server will not return again. */
export function SecretDialog(props: {
  title: string;
  label: string;
  secret: string;
  onClose: () => void;
  children: ReactNode;
}) {
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      <p className="muted">{props.children}</p>
      <Code text={props.secret} label={props.label} />
      <p>Copy it now. It will not be shown again.</p>
      <div className="form-actions">
        <Button variant="primary" onClick={props.onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
