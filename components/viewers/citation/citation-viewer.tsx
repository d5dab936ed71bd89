import { cn } from "@/components/ui/cn";
import type { ViewerProps } from "../viewer";

const FACTS = { source: "Source", section: "Section", page: "Page" };

export default function CitationViewer({ artifact, mode }: ViewerProps) {
  const facts = Object.entries(FACTS)
    .map(([key, label]) => ({ label, value: displayValue(artifact.metadata[key]) }))
    .filter(({ value }) => value !== "");
  return (
    <div className={cn("bg-surface p-4", mode === "full" && "h-full overflow-auto p-8")}>
      <div className="wrap-anywhere mx-auto flex max-w-3xl flex-col gap-1.5 border-accent/40 border-l-2 pl-3.5">
        <strong className="font-semibold">{artifact.fileName}</strong>
        {artifact.description && <p className="whitespace-pre-wrap">{artifact.description}</p>}
        {facts.length > 0 && (
          <dl className="flex flex-wrap gap-x-4 gap-y-0.5 text-xs">
            {facts.map(({ label, value }) => (
              <div key={label} className="flex gap-1.5">
                <dt className="shrink-0 text-muted">{label}</dt>
                <dd>
                  {/^https?:\/\/\S+$/i.test(value) ? (
                    <a href={value} target="_blank" rel="noreferrer" className="link">
                      {value}
                    </a>
                  ) : (
                    value
                  )}
                </dd>
              </div>
            ))}
          </dl>
        )}
      </div>
    </div>
  );
}

function displayValue(value: unknown): string {
  if (Array.isArray(value)) return value.map(displayValue).join(", ");
  return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
}
