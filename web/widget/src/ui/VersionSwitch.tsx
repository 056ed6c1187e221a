import { useWidget } from "./hooks";
import { IconButton } from "./Icon";
import type { MessageProps } from "./Row";

export function VersionSwitch({ thread, versions }: Pick<MessageProps, "thread" | "versions">) {
  const { say } = useWidget();
  if (!versions) return null;
  const { index, branchIds } = versions;
  const leadingTo = (branchId?: string | null) => ({
    "aria-disabled": branchId === undefined,
    onClick: () => branchId !== undefined && thread.showBranch(branchId),
  });
  return (
    <div class="versions">
      <IconButton icon="back" label={say("previousVersion")} {...leadingTo(branchIds[index - 1])} />
      <span aria-live="polite" dir="auto">
        {say("version", { number: index + 1, count: branchIds.length })}
      </span>
      <IconButton icon="forward" label={say("nextVersion")} {...leadingTo(branchIds[index + 1])} />
    </div>
  );
}
