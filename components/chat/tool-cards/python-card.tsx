import { CodeBlock } from "@/components/markdown/code-block";
import { cn } from "@/components/ui/cn";
import type { ToolCardProps } from "../extensions";

function Printed({ label, text, isError }: { label: string; text: unknown; isError?: boolean }) {
  if (typeof text !== "string" || !text.trim()) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section aria-label={label} tabIndex={0} className="card max-h-64 overflow-auto px-4 py-3">
      <p className="eyebrow mb-1">{label}</p>
      <pre className={cn("text-xs/5", isError && "text-danger")}>{text.trimEnd()}</pre>
    </section>
  );
}

/** The program, and what it printed. */
export default function PythonCard({ call: { input, output } }: ToolCardProps) {
  const hasFailed = output !== undefined && output.exitCode !== 0;
  return (
    <div className="my-2 grid grid-cols-1 gap-2 [&_.prose-block>pre]:max-h-64">
      <CodeBlock code={String(input?.code)} language="python" />
      <Printed label="Output" text={output?.stdout} />
      <Printed
        label={hasFailed ? `Failed with exit code ${output.exitCode}` : "Warnings"}
        text={output?.stderr}
        isError={hasFailed}
      />
    </div>
  );
}
