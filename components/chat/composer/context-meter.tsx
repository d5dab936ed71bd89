import { Button } from "@/components/ui/button";
import { Popover } from "@/components/ui/popover";
import { Progress } from "@/components/ui/progress";
import type { ReplyUsage } from "@/lib/contract/conversation";

const NEARLY_FULL = 0.75;

const figure = (count: number) => count.toLocaleString("en");

/** How full the model's window was after the latest reply, as a ring that opens to the figures. */
export default function ContextMeter({ usage }: { usage: ReplyUsage }) {
  const { model, contextTokens, windowTokens, inputTokens, cachedTokens, outputTokens } = usage;
  const share = Math.min(1, contextTokens / windowTokens);
  const percent = `${Math.max(1, Math.round(share * 100))}%`;
  const counts = Object.entries({ Read: inputTokens, "Of those, cached": cachedTokens, Written: outputTokens });
  const ring = { cx: 8, cy: 8, r: 6, fill: "none", strokeWidth: 2.5, pathLength: 1 };
  const trigger = (
    <Button
      variant="ghost"
      aria-label={`Context: ${percent} full`}
      title={`Context: ${percent} full`}
      className="size-8 shrink-0 rounded-full px-0"
    >
      <svg aria-hidden="true" viewBox="0 0 16 16" className="size-4 -rotate-90">
        <circle {...ring} className="stroke-line-strong" />
        <circle
          {...ring}
          strokeDasharray={`${Math.max(share, 0.04)} 1`}
          className={share >= NEARLY_FULL ? "stroke-warning" : "stroke-accent"}
        />
      </svg>
    </Button>
  );
  return (
    <Popover trigger={trigger} label="Context" side="top" align="end" className="grid gap-2 text-[0.8125rem]">
      <p className="font-medium">The context is {percent} full</p>
      <Progress label="Context used" value={share} />
      <p className="wrap-anywhere text-muted text-xs">
        {figure(contextTokens)} of the {figure(windowTokens)} tokens that {model} can hold. Before it is full, the
        earliest messages are summarised.
      </p>
      {inputTokens > 0 && (
        <div className="border-t pt-2">
          <p className="eyebrow mb-1">Tokens of the latest reply</p>
          <dl>
            {counts
              .filter(([, count]) => count > 0)
              .map(([name, count]) => (
                <div key={name} className="flex justify-between py-0.5">
                  <dt className="text-muted">{name}</dt>
                  <dd className="tabular-nums">{figure(count)}</dd>
                </div>
              ))}
          </dl>
        </div>
      )}
    </Popover>
  );
}
