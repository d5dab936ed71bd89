import { X } from "lucide-react";
import { errorMessage } from "@/lib/client/api";
import type { MeshPlace } from "@/lib/contract/mesh";
import { AskButton } from "../parts/model-actions";
import { Facts } from "../parts/panel";
import { ToolbarButton } from "../parts/toolbar";
import { StageCard } from "../parts/viewer-layout";
import type { ViewerActions } from "../viewer";
import { formatNumber } from "./format-number";
import type { Probe } from "./use-probe";

export const placeName = ({ node, element }: MeshPlace) => (node === undefined ? `element ${element}` : `node ${node}`);

type ProbeCardProps = { probe: Probe; step: number; time?: number; actions: ViewerActions; onClose(): void };

export function ProbeCard({ probe, step, time, actions, onClose }: ProbeCardProps) {
  const { result, error } = probe;
  const { variable } = probe.query;
  const position = result?.point?.map((value) => formatNumber(value, Math.abs(value) >= 1e4 ? 9 : 5)).join(", ");
  const value = formatNumber(result?.values[step], 7);
  const when = time === undefined ? "" : ` at step ${step} (time ${formatNumber(time)})`;
  const reading = variable ? `, where ${variable} is ${value}${when}` : "";
  return (
    <StageCard corner="top-right" role="status" aria-label="Probe" className="flex w-52 flex-col gap-1.5 pb-2.5">
      <div className="-mr-1.5 flex items-center justify-between">
        <p className="font-semibold first-letter:uppercase">
          {result ? placeName(result) : error ? "No value" : "Reading…"}
        </p>
        <ToolbarButton icon={X} label="Close the probe" onClick={onClose} />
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
          <AskButton actions={actions} text={`About ${placeName(result)} at (${position})${reading}: `} />
        </>
      )}
    </StageCard>
  );
}
