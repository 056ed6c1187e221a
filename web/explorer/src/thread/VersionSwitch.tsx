import { ChevronLeft, ChevronRight } from "lucide-react";
import type { Versions } from "../../../client";
import { IconButton } from "../ui";

type Props = { versions: Versions | null; onOpen: (branchId: string | null) => void };

export function VersionSwitch({ versions, onOpen }: Props) {
  if (!versions) return null;
  const { index, branchIds } = versions;
  function to(step: number) {
    const branchId = branchIds[index + step];
    return branchId === undefined ? { "aria-disabled": true } : { onClick: () => onOpen(branchId) };
  }
  return (
    <fieldset className="versions" aria-label="Versions">
      <IconButton icon={ChevronLeft} label="Previous version" {...to(-1)} />
      {index + 1} / {branchIds.length}
      <IconButton icon={ChevronRight} label="Next version" {...to(1)} />
    </fieldset>
  );
}
