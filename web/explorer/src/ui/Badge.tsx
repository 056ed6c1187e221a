import { CircleAlert, Info } from "lucide-react";
import type { ReactNode } from "react";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";

type Props = { tone?: Tone; children: ReactNode };

export function Badge({ tone = "neutral", children }: Props) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Notice({ tone = "neutral", children, action }: Props & { action?: ReactNode }) {
  return (
    <div className={`notice ${tone}`} role={tone === "danger" ? "alert" : undefined}>
      {tone === "danger" || tone === "warning" ? <CircleAlert /> : <Info />}
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}
