import { X } from "lucide-react";
import { type AccessLevel, ChatShareDocument, ChatSharesDocument } from "../../generated";
import { mutate, useQuery } from "../data";
import { Dialog, Form, IconButton, Loaded, Select, TextField, textOf, toastError } from "../ui";

const levels = (
  <>
    <option value="VIEW">Can read</option>
    <option value="EDIT">Can write</option>
  </>
);

export function ShareDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const query = useQuery(ChatSharesDocument, { id });
  const grant = (email: string, level: string | null) =>
    mutate(ChatShareDocument, { id, email, level: level as AccessLevel | null });

  async function add(values: FormData, form: HTMLFormElement) {
    await grant(textOf(values, "email"), textOf(values, "level"));
    form.reset();
  }

  return (
    <Dialog title="Share conversation" onClose={onClose}>
      <Form submit="Share" onSubmit={add}>
        <div className="share-form row">
          <TextField
            label="Email"
            name="email"
            type="email"
            placeholder="name@example.com"
            required
          />
          <Select label="Access" name="level">
            {levels}
          </Select>
        </div>
      </Form>
      <Loaded query={query}>
        {({ conversation }) =>
          conversation?.shares?.length ? (
            <ul className="shares plain-list" aria-label="Shared with">
              {conversation.shares.map(({ email, level }) => (
                <li key={email} className="row">
                  <span className="grow truncate">{email}</span>
                  <Select
                    label={`Access of ${email}`}
                    hideLabel
                    value={level}
                    onChange={(event) => grant(email, event.target.value).catch(toastError)}
                  >
                    {levels}
                  </Select>
                  <IconButton
                    icon={X}
                    label={`Remove ${email}`}
                    onClick={() => grant(email, null).catch(toastError)}
                  />
                </li>
              ))}
            </ul>
          ) : (
            <p className="hint">This conversation is not shared with anyone.</p>
          )
        }
      </Loaded>
    </Dialog>
  );
}
