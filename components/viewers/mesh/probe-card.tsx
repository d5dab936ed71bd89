import { MessageSquarePlus, X } from "lucide-react";
import { errorMessage } from "@/lib/client/api";
import type { MeshPlace } from "@/lib/contract/mesh";
import { formatNumber } from "@/lib/formats/picture/format-number";
import { AskButton } from "../parts/model-actions";
import { Facts } from "../parts/panel";
import { ToolbarButton } from "../parts/toolbar";
import { StageCard } from "../parts/viewer-layout";
import type { ViewerActions } from "../viewer";
import type { Probe } from "./use-probe";

export const placeName = ({ node, element }: MeshPlace) => (node === undefined ? `element ${element}` : `node ${node}`);

type ProbeCardProps = {
  probe: Probe;
  step: number;
  time?: number;
  isDifference?: boolean;
  /** A line under the stage, where a card would cover the point. */
  isStrip: boolean;
  actions: ViewerActions;
  onClose(): void;
};

export function ProbeCard({ probe, step, time, isDifference, isStrip, actions, onClose }: ProbeCardProps) {
  const { result, error } = probe;
  const variable = probe.query.variable && `${isDifference ? "the difference in " : ""}${probe.query.variable}`;
  const position = result?.point?.map((value) => formatNumber(value, Math.abs(value) >= 1e4 ? 9 : 5)).join(", ");
  const value = formatNumber(result?.values[step], 7);
  const when = time === undefined ? "" : ` at step ${step} (time ${formatNumber(time)})`;
  const reading = variable ? `, where ${variable} is ${value}${when}` : "";
  const heading = result ? placeName(result) : error ? "No value" : "Reading…";
  const question = `About ${heading} at (${position})${reading}: `;
  const closeButton = <ToolbarButton icon={X} label="Close the probe" onClick={onClose} />;
  if (isStrip) {
    return (
      <div
        role="status"
        aria-label="Probe"
        className="flex shrink-0 items-center gap-1 border-t bg-surface py-0.5 pr-1.5 pl-3 text-xs"
      >
        <div className="min-w-0 flex-1 tabular-nums">
          <p className="flex gap-1.5">
            <span className="truncate text-muted">{variable}</span>
            <span className="font-semibold">{result && variable && value}</span>
          </p>
          <p className="truncate first-letter:uppercase">
            {error ? errorMessage(error) : [heading, position].filter(Boolean).join(" at ")}
          </p>
        </div>
        {result && actions.ask && (
          <ToolbarButton icon={MessageSquarePlus} label="Ask about this" onClick={() => actions.ask?.(question)} />
        )}
        {closeButton}
      </div>
    );
  }
  return (
    <StageCard
      corner={probe.picked.isOnRight ? "top-left" : "top-right"}
      role="status"
      aria-label="Probe"
      className="flex w-52 flex-col gap-1.5 pb-2.5"
    >
      <div className="-mr-1.5 flex items-center justify-between">
        <p className="font-semibold first-letter:uppercase">{heading}</p>
        {closeButton}
      </div>
      {Boolean(error) && <p className="text-danger">{errorMessage(error)}</p>}
      {result && (
        <>
          {variable && (
            <p className="wrap-anywhere text-muted">
              {variable}
              <span className="block font-semibold text-ink text-sm tabular-nums">{value}</span>
            </p>
          )}
          <Facts
            facts={[
              [result.node === undefined ? "Centre" : "Position", position],
              ["Block", result.block && (result.block.name || result.block.id)],
              ["Set", result.set && (result.set.name || result.set.id)],
            ]}
          />
          <AskButton actions={actions} text={question} />
        </>
      )}
    </StageCard>
  );
}
