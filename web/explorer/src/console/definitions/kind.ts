import type { LucideIcon } from "lucide-react";
import type { DefinitionsQuery } from "../../../generated";

export type Definition = {
  id: string;
  enabled: boolean;
  editable: boolean;
  problem: string | null;
};

/** What differs between models, agents and widgets, for the pages that they share. */
export type Kind<Item extends Definition> = {
  noun: string;
  /** The list's title. */
  title: string;
  path: string;
  icon: LucideIcon;
  /** Shown while the list is empty. */
  purpose: string;
  /** What deleting one means. */
  loss: string;
  itemsIn: (all: DefinitionsQuery) => Item[];
  nameOf: (item: Item) => string;
  remove: (id: string) => Promise<unknown>;
};

/** The config file may take the id of a saved one, and then both are listed. */
const sourceOf = (item: Definition) => (item.editable ? "saved" : "file");

export function addressOf(path: string, item: Definition, items: Definition[]) {
  const isAmbiguous = item.id === "new" || items.some((it) => it !== item && it.id === item.id);
  return `${path}/${encodeURIComponent(item.id)}${isAmbiguous ? `?source=${sourceOf(item)}` : ""}`;
}

export const findIn = <Item extends Definition>(items: Item[], id: string, source: string) =>
  items.find((item) => item.id === id && (!source || source === sourceOf(item)));

export const isInService = (item: Definition) => item.enabled && !item.problem;
