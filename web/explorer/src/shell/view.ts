import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { UserRole } from "../../generated";

export type View = {
  /** Below /explorer, as in "/runs/:id". */
  path: string;
  component: ComponentType;
  /** The least that may open it. */
  role: UserRole;
  /** Its entry in the sidebar, which links to the part of `path` before any parameter. */
  navigation?: {
    label: string;
    icon: LucideIcon;
    group?: "Observe" | "Build" | "Access";
    badge?: ComponentType;
  };
};
