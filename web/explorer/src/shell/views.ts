import { Inbox as InboxIcon, type LucideIcon, MessageCircle, Rocket } from "lucide-react";
import type { ComponentType } from "react";
import type { UserRole } from "../../generated";
import { Account } from "../account/Account";
import { GetStarted } from "../account/GetStarted";
import { Chat } from "../chat/Chat";
import { consoleViews } from "../console/routes";
import { AttentionBadge } from "../inbox/alerts";
import { Inbox } from "../inbox/Inbox";

export type View = {
  /** The route, relative to /explorer, such as "/runs/:id". */
  path: string;
  component: ComponentType;
  /** The lowest role that may open the view. */
  role: UserRole;
  /** Its entry in the sidebar, which links to the part of `path` before any parameter. */
  navigation?: {
    label: string;
    icon: LucideIcon;
    group?: "Build" | "Improve" | "Observe" | "Access";
    badge?: ComponentType;
  };
};

export const views: View[] = [
  {
    path: "/chat/:id?",
    component: Chat,
    role: "USER",
    navigation: { label: "Chat", icon: MessageCircle },
  },
  {
    path: "/inbox/:id?",
    component: Inbox,
    role: "OPERATOR",
    navigation: { label: "Inbox", icon: InboxIcon, badge: AttentionBadge },
  },
  {
    path: "/start",
    component: GetStarted,
    role: "ADMIN",
    navigation: { label: "Get started", icon: Rocket },
  },
  { path: "/account", component: Account, role: "USER" },
  ...consoleViews,
];
