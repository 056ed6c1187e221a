import {
  Activity,
  BookOpen,
  Bot,
  ChartColumn,
  Cpu,
  FlaskConical,
  KeyRound,
  Lightbulb,
  ListChecks,
  MessageSquareCode,
  ScrollText,
  ShieldQuestion,
  Users,
  Webhook,
  Wrench,
} from "lucide-react";
import type { View } from "../shell/views";
import { Audit } from "./access/Audit";
import { Keys } from "./access/Keys";
import { People } from "./access/People";
import { AgentPage, Agents } from "./definitions/Agents";
import { ModelPage, Models } from "./definitions/Models";
import { ToolServerPage, ToolServers } from "./definitions/ToolServers";
import { WebhookPage, Webhooks } from "./definitions/Webhooks";
import { WidgetPage, Widgets } from "./definitions/Widgets";
import { EvaluationPage } from "./evaluations/Evaluation";
import { Evaluations } from "./evaluations/Evaluations";
import { NewEvaluation } from "./evaluations/NewEvaluation";
import { TestSetPage, TestSets } from "./evaluations/TestSets";
import { Versions } from "./evaluations/Versions";
import { Insights } from "./insights/Insights";
import { ArticlePage } from "./knowledge/Article";
import { CollectionPage } from "./knowledge/Collection";
import { Knowledge } from "./knowledge/Knowledge";
import { Decisions, DecisionsBadge } from "./runs/Decisions";
import { RunPage } from "./runs/Run";
import { Runs } from "./runs/Runs";
import { Usage } from "./usage/Usage";
import "./console.css";

export const consoleViews: View[] = [
  {
    path: "/models",
    component: Models,
    role: "ADMIN",
    navigation: { label: "Models", icon: Cpu, group: "Build" },
  },
  { path: "/models/:id", component: ModelPage, role: "ADMIN" },
  {
    path: "/knowledge",
    component: Knowledge,
    role: "ADMIN",
    navigation: { label: "Knowledge", icon: BookOpen, group: "Build" },
  },
  { path: "/knowledge/articles/:id", component: ArticlePage, role: "ADMIN" },
  { path: "/knowledge/:id", component: CollectionPage, role: "ADMIN" },
  {
    path: "/tool-servers",
    component: ToolServers,
    role: "ADMIN",
    navigation: { label: "Tool servers", icon: Wrench, group: "Build" },
  },
  { path: "/tool-servers/:id", component: ToolServerPage, role: "ADMIN" },
  {
    path: "/agents",
    component: Agents,
    role: "ADMIN",
    navigation: { label: "Agents", icon: Bot, group: "Build" },
  },
  { path: "/agents/:id", component: AgentPage, role: "ADMIN" },
  {
    path: "/widgets",
    component: Widgets,
    role: "ADMIN",
    navigation: { label: "Widgets", icon: MessageSquareCode, group: "Build" },
  },
  { path: "/widgets/:id", component: WidgetPage, role: "ADMIN" },
  {
    path: "/webhooks",
    component: Webhooks,
    role: "ADMIN",
    navigation: { label: "Webhooks", icon: Webhook, group: "Build" },
  },
  { path: "/webhooks/:id", component: WebhookPage, role: "ADMIN" },
  { path: "/agents/:id/versions", component: Versions, role: "ADMIN" },
  {
    path: "/insights",
    component: Insights,
    role: "OPERATOR",
    navigation: { label: "Insights", icon: Lightbulb, group: "Improve" },
  },
  {
    path: "/test-sets",
    component: TestSets,
    role: "ADMIN",
    navigation: { label: "Test sets", icon: ListChecks, group: "Improve" },
  },
  { path: "/test-sets/:id", component: TestSetPage, role: "ADMIN" },
  {
    path: "/evaluations",
    component: Evaluations,
    role: "ADMIN",
    navigation: { label: "Evaluations", icon: FlaskConical, group: "Improve" },
  },
  { path: "/evaluations/new", component: NewEvaluation, role: "ADMIN" },
  { path: "/evaluations/:id", component: EvaluationPage, role: "ADMIN" },
  {
    path: "/runs",
    component: Runs,
    role: "ADMIN",
    navigation: { label: "Runs", icon: Activity, group: "Observe" },
  },
  { path: "/runs/:id", component: RunPage, role: "ADMIN" },
  {
    path: "/decisions",
    component: Decisions,
    role: "ADMIN",
    navigation: {
      label: "Decisions",
      icon: ShieldQuestion,
      group: "Observe",
      badge: DecisionsBadge,
    },
  },
  {
    path: "/usage",
    component: Usage,
    role: "ADMIN",
    navigation: { label: "Usage", icon: ChartColumn, group: "Observe" },
  },
  {
    path: "/people",
    component: People,
    role: "ADMIN",
    navigation: { label: "People", icon: Users, group: "Access" },
  },
  {
    path: "/keys",
    component: Keys,
    role: "USER",
    navigation: { label: "Keys", icon: KeyRound, group: "Access" },
  },
  {
    path: "/audit",
    component: Audit,
    role: "ADMIN",
    navigation: { label: "Audit log", icon: ScrollText, group: "Access" },
  },
];
