import { Inbox as InboxIcon, MessageCircle, Rocket } from "lucide-react";
import { Account } from "../account/Account";
import { Start } from "../account/Start";
import { Chat } from "../chat/Chat";
import { consoleViews } from "../console/routes";
import { WaitingBadge } from "../inbox/badges";
import { Inbox } from "../inbox/Inbox";
import type { View } from "./view";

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
    navigation: { label: "Inbox", icon: InboxIcon, badge: WaitingBadge },
  },
  {
    path: "/start",
    component: Start,
    role: "ADMIN",
    navigation: { label: "Get started", icon: Rocket },
  },
  { path: "/account", component: Account, role: "USER" },
  ...consoleViews,
];
