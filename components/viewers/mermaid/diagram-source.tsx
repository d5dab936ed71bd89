import { CircleAlert } from "lucide-react";
import { cn } from "@/components/ui/cn";

type Props = { source: string; error?: string; className?: string };

/** The source with line numbers, which an error refers to. */
export function DiagramSource({ source, error, className }: Props) {
  const numbers = source.split("\n").map((_, index) => index + 1);
  return (
    <div className={cn("flex flex-col bg-sunken text-[0.8125rem]", className)}>
      {error && (
        <div role="alert" className="wrap-anywhere flex gap-2 bg-danger-soft px-4 py-2.5 text-danger leading-5">
          <CircleAlert className="mt-0.5 shrink-0" />
          This diagram cannot be drawn. {error}
        </div>
      )}
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        className="flex min-h-0 flex-1 gap-4 overflow-auto whitespace-pre px-4 py-3 font-mono leading-relaxed -outline-offset-2"
      >
        <div aria-hidden className="select-none text-right text-muted">
          {numbers.join("\n")}
        </div>
        <div>{source}</div>
      </div>
    </div>
  );
}
