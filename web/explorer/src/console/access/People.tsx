import {
  Ban,
  CircleCheck,
  KeyRound,
  Link2,
  MessageSquareCode,
  Plus,
  ScrollText,
  Trash2,
  UserCog,
  Users,
} from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import {
  EraseDocument,
  PeopleDocument,
  SetOperatorWidgetsDocument,
  UpdateUserDocument,
  type UserFieldsFragment as User,
} from "../../../generated";
import { mutate, useMe, usePagedQuery, useParam } from "../../data";
import { loadSession } from "../../data/session";
import {
  Badge,
  Button,
  confirm,
  Dialog,
  Empty,
  Form,
  Loaded,
  LoadMore,
  Menu,
  Page,
  SearchField,
  Table,
  Time,
  toast,
  toastError,
} from "../../ui";
import { NameCell } from "../components";
import { plural } from "../format";
import { Invitations, InviteDialog } from "./Invitations";
import { accessIn, nameOf, RoleCell, RoleFields } from "./roles";

type OpenDialog = { dialog: "invite"; user?: User } | { dialog: "role"; user: User };

export function People() {
  const me = useMe();
  const [search, setSearch] = useParam("search");
  const [open, setOpen] = useState<OpenDialog>();
  const close = () => setOpen(undefined);
  const query = usePagedQuery(PeopleDocument, { search: search || null }, (data) => data.users, {
    keepPrevious: true,
  });
  return (
    <Page
      title="People"
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setOpen({ dialog: "invite" })}>
          Invite
        </Button>
      }
      toolbar={<SearchField label="Search people" value={search} onChange={setSearch} />}
    >
      <div className="people">
        {!search && <Invitations />}
        <Loaded query={query}>
          {(users) =>
            users.length === 0 ? (
              <Empty icon={Users} title="Nobody matches this search" />
            ) : (
              <Table
                label="People"
                rows={users}
                rowKey={(user) => user.id}
                columns={[
                  {
                    header: "Person",
                    cell: (user) => (
                      <span className="row">
                        <NameCell name={nameOf(user)} detail={user.name && user.email} />
                        {user.id === me.id && <Badge tone="accent">You</Badge>}
                        {user.disabled && <Badge tone="warning">Disabled</Badge>}
                      </span>
                    ),
                  },
                  { header: "Role", cell: (user) => <RoleCell {...user} /> },
                  {
                    header: "Joined",
                    cell: (user) => <Time at={user.createdAt} />,
                    wideOnly: true,
                  },
                  {
                    header: "Actions",
                    hideHeader: true,
                    align: "end",
                    cell: (user) => <Actions user={user} onOpen={setOpen} />,
                  },
                ]}
              />
            )
          }
        </Loaded>
      </div>
      <LoadMore query={query} />
      {open?.dialog === "invite" && <InviteDialog user={open.user} onClose={close} />}
      {open?.dialog === "role" && <RoleDialog user={open.user} onClose={close} />}
    </Page>
  );
}

function Actions({ user, onOpen }: { user: User; onOpen: (open: OpenDialog) => void }) {
  const { id, disabled } = user;
  const [, navigate] = useLocation();
  const isOther = id !== useMe().id;
  const canSignIn = Boolean(user.email) && !user.externalId && !disabled;

  const enable = () => mutate(UpdateUserDocument, { id, disabled: false }).catch(toastError);
  const disable = () =>
    confirm({
      title: `Disable ${nameOf(user)}?`,
      body: "Their sessions and keys stop working at once. Their conversations stay, and you can enable them again.",
      action: "Disable",
      onConfirm: () => mutate(UpdateUserDocument, { id, disabled: true }),
    });
  const erase = () =>
    confirm({
      title: `Erase ${nameOf(user)}?`,
      body: "Their account, keys, conversations and files are deleted. This cannot be undone.",
      action: "Erase",
      async onConfirm() {
        const { erase } = await mutate(EraseDocument, { input: { userId: id } });
        toast(`Erased the account and ${plural(erase.conversations, "conversation")}.`);
      },
    });

  return (
    <Menu
      label={`Actions for ${nameOf(user)}`}
      items={[
        { label: "Change role", icon: UserCog, onSelect: () => onOpen({ dialog: "role", user }) },
        user.role === "OPERATOR" && {
          label: "Choose widgets",
          icon: MessageSquareCode,
          onSelect: () => onOpen({ dialog: "role", user }),
        },
        canSignIn && {
          label: "Reset password",
          icon: Link2,
          onSelect: () => onOpen({ dialog: "invite", user }),
        },
        { label: "Keys", icon: KeyRound, onSelect: () => navigate(`/keys?user=${id}`) },
        { label: "Activity", icon: ScrollText, onSelect: () => navigate(`/audit?actor=${id}`) },
        disabled && { label: "Enable", icon: CircleCheck, onSelect: enable },
        isOther && !disabled && { label: "Disable", icon: Ban, danger: true, onSelect: disable },
        isOther && { label: "Erase", icon: Trash2, danger: true, onSelect: erase },
      ]}
    />
  );
}

function RoleDialog({ user, onClose }: { user: User; onClose: () => void }) {
  const isMe = user.id === useMe().id;

  async function change(values: FormData) {
    const { id } = user;
    const { role, widgetIds } = accessIn(values);
    const isNewLimit = role === "OPERATOR" && String(widgetIds) !== String(user.widgetIds);
    const limit = () => isNewLimit && mutate(SetOperatorWidgetsDocument, { id, widgetIds });
    // The limit comes first, so that a new operator never sees more. An admin cannot have one.
    if (user.role !== "ADMIN") await limit();
    await mutate(UpdateUserDocument, { id, role });
    if (user.role === "ADMIN") await limit();
    onClose();
    if (isMe) await loadSession();
  }

  return (
    <Dialog title={`Role of ${nameOf(user)}`} onClose={onClose}>
      <Form submit="Save" onSubmit={change} onCancel={onClose}>
        <RoleFields initial={user} />
        {isMe && <p>If you stop being an admin, only another admin can undo that.</p>}
      </Form>
    </Dialog>
  );
}
