import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { KeysDocument, type KeysQuery, RevokeKeyDocument } from "../../../generated";
import { hasRole, mutate, useMe, usePagedQuery, useParam } from "../../data";
import {
  Badge,
  Button,
  type Column,
  confirm,
  Empty,
  Loaded,
  LoadMore,
  Page,
  Table,
  Time,
} from "../../ui";
import { NameCell } from "../components";
import { FilterChip } from "../Filters";
import { NewKey } from "./NewKey";
import { nameOf } from "./roles";

type Key = KeysQuery["apiKeys"]["nodes"][number];

const revoke = (key: Key) =>
  confirm({
    title: `Revoke ${key.name || key.hint}?`,
    body: "Whatever uses this key stops working at once. This cannot be undone.",
    action: "Revoke",
    onConfirm: () => mutate(RevokeKeyDocument, { id: key.id }),
  });

const OWNER_COLUMN: Column<Key> = {
  header: "Acts as",
  cell: (key) => <NameCell name={nameOf(key.user)} />,
};

const columnsFor = (isAdmin: boolean): Column<Key>[] => [
  {
    header: "Key",
    cell: (key) => (
      <span className="row wrap">
        <NameCell name={key.name || "Unnamed"} detail={key.hint} />
        {key.user.disabled && <Badge tone="warning">Off: account disabled</Badge>}
      </span>
    ),
  },
  ...(isAdmin ? [OWNER_COLUMN] : []),
  {
    header: "Scopes",
    wideOnly: true,
    cell: (key) => <span className="hint">{key.scopes.join(", ")}</span>,
  },
  { header: "Created", wideOnly: true, cell: (key) => <Time at={key.createdAt} /> },
  {
    header: "Expires",
    wideOnly: isAdmin,
    cell: ({ expiresAt }) =>
      expiresAt ? <Time at={expiresAt} /> : <span className="muted">Never</span>,
  },
  {
    header: "Actions",
    hideHeader: true,
    align: "end",
    cell: (key) => (
      <Button variant="ghost" onClick={() => revoke(key)}>
        Revoke
      </Button>
    ),
  },
];

export function Keys() {
  const isAdmin = hasRole(useMe(), "ADMIN");
  const [userId] = useParam("user");
  const [creating, setCreating] = useState(false);
  const query = usePagedQuery(KeysDocument, { userId: userId || null }, (data) => data.apiKeys);
  const owner = query.data?.[0]?.user;
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
      New key
    </Button>
  );
  return (
    <Page
      title="Keys"
      toolbar={
        userId && <FilterChip param="user">{owner ? nameOf(owner) : "One person"}</FilterChip>
      }
      actions={query.data?.length !== 0 && create}
    >
      <Loaded query={query}>
        {(keys) =>
          keys.length === 0 ? (
            <Empty icon={KeyRound} title="No keys yet" action={create}>
              A key lets a script or an application use the GraphQL API.
            </Empty>
          ) : (
            <Table
              label="Keys"
              rows={keys}
              rowKey={(key) => key.id}
              columns={columnsFor(isAdmin)}
            />
          )
        }
      </Loaded>
      <LoadMore query={query} />
      {creating && <NewKey onClose={() => setCreating(false)} />}
    </Page>
  );
}
