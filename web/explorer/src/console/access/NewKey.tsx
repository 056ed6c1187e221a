import { useState } from "react";
import { CreateKeyDocument, PeopleDocument, type UserRole } from "../../../generated";
import { hasRole, mutate, useMe, usePagedQuery } from "../../data";
import { Checkbox, Dialog, Form, SearchField, Select, TextField, textOf } from "../../ui";
import { ShownOnce } from "../parts";
import { nameOf } from "./roles";

type Holder = { id: string; name: string | null; email: string | null; role: UserRole };

const SCOPES: { name: string; allows: string; needs?: UserRole; usual?: true }[] = [
  { name: "conversation:read", allows: "Read conversations", usual: true },
  { name: "conversation:write", allows: "Also create, rename and add to them", usual: true },
  { name: "conversation:manage", allows: "Also share and delete them" },
  { name: "agent:execute", allows: "Read, write, and run agents", usual: true },
  { name: "operator", allows: "Read and answer visitors", needs: "OPERATOR" },
  { name: "admin", allows: "Manage the server, and read any run", needs: "ADMIN" },
];
const TRUSTED = { name: "agent:trusted", allows: "Pass reserved run data", usual: false };

const DAY_MS = 86_400_000;

export function NewKey({ onClose }: { onClose: () => void }) {
  const me = useMe();
  const isAdmin = hasRole(me, "ADMIN");
  const [holder, setHolder] = useState<Holder>(me);
  const [secret, setSecret] = useState<string>();
  const scopes = SCOPES.filter(({ needs = "USER" }) => hasRole(holder, needs));

  async function create(values: FormData) {
    const days = Number(values.get("days"));
    const input = {
      name: textOf(values, "name").trim(),
      userId: holder.id,
      scopes: values.getAll("scopes").map(String),
      expiresAt: days ? new Date(Date.now() + days * DAY_MS).toISOString() : null,
    };
    if (input.scopes.length === 0) throw new Error("Choose at least one scope.");
    setSecret((await mutate(CreateKeyDocument, { input })).createApiKey.secret);
  }

  if (secret) {
    return (
      <ShownOnce title="Your new key" label="key" secret={secret} onClose={onClose}>
        Send it in the header <code>Authorization: Bearer …</code>
      </ShownOnce>
    );
  }
  return (
    <Dialog title="New key" onClose={onClose}>
      <Form submit="Create key" onSubmit={create} onCancel={onClose}>
        <TextField label="Name" name="name" placeholder="What it is for" dir="auto" required />
        {isAdmin && <HolderField holder={holder} onChange={setHolder} />}
        <Select label="Expires" name="days">
          <option value="">Never</option>
          {[7, 30, 90, 365].map((days) => (
            <option key={days} value={days}>
              In {days} days
            </option>
          ))}
        </Select>
        <fieldset className="field-group">
          <legend>Scopes</legend>
          {[...scopes, ...(isAdmin ? [TRUSTED] : [])].map(({ name, allows, usual }) => (
            <Checkbox
              key={name}
              name="scopes"
              value={name}
              label={name}
              hint={allows}
              defaultChecked={usual}
            />
          ))}
        </fieldset>
      </Form>
    </Dialog>
  );
}

function HolderField({ holder, onChange }: { holder: Holder; onChange: (to: Holder) => void }) {
  const [search, setSearch] = useState("");
  const query = usePagedQuery(PeopleDocument, { search: search || null }, (data) => data.users, {
    keepPrevious: true,
  });
  const found = query.data?.filter((user) => !user.disabled) ?? [];
  const people = new Map([holder, ...found].map((user) => [user.id, user]));
  return (
    <>
      <Select
        label="Acts as"
        hint={query.error?.message}
        value={holder.id}
        onChange={(event) => onChange(people.get(event.target.value) ?? holder)}
      >
        {[...people.values()].map((user) => (
          <option key={user.id} value={user.id}>
            {user.email ?? nameOf(user)}
          </option>
        ))}
      </Select>
      {(search || query.hasNextPage) && (
        <SearchField label="Find someone who is not listed" value={search} onChange={setSearch} />
      )}
    </>
  );
}
