import { Pause, Play, StepBack, StepForward } from "lucide-react";
import { Select, Slider } from "@/components/ui/input";
import { formatNumber } from "@/lib/formats/picture/format-number";
import { ToolbarButton } from "../parts/toolbar";
import { type Playback, speeds } from "./use-playback";

type TimeBarProps = {
  times: number[];
  step: number;
  playback: Playback;
  isCompact: boolean;
  onStep(step: number): void;
};

export function TimeBar({ times, step, playback, isCompact, onStep }: TimeBarProps) {
  const { isPlaying, setPlaying, speed, setSpeed } = playback;
  const last = times.length - 1;
  const time = formatNumber(times[step], 4);
  function goTo(next: number) {
    setPlaying(false);
    onStep((next + times.length) % times.length);
  }
  return (
    <fieldset
      aria-label="Time"
      className="flex min-w-0 shrink-0 items-center gap-0.5 border-t bg-surface px-2 py-1 text-xs"
    >
      {!isCompact && <ToolbarButton icon={StepBack} label="Previous step" onClick={() => goTo(step - 1)} />}
      <ToolbarButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        onClick={() => setPlaying(!isPlaying)}
      />
      {!isCompact && <ToolbarButton icon={StepForward} label="Next step" onClick={() => goTo(step + 1)} />}
      <Slider
        aria-label="Step"
        aria-valuetext={`Step ${step} of ${last}, time ${time}`}
        max={last}
        value={step}
        onChange={(event) => goTo(event.target.valueAsNumber)}
        className="mx-1.5 flex-1"
      />
      <p className="mr-1 w-20 shrink-0 whitespace-nowrap tabular-nums leading-tight">
        t = {time}
        <span className="block text-[0.6875rem] text-muted">
          Step {step}/{last}
        </span>
      </p>
      {!isCompact && (
        <Select
          aria-label="Steps a second"
          value={speed}
          onChange={(event) => setSpeed(Number(event.target.value))}
          className="h-7 shrink-0 text-xs"
        >
          {speeds.map((option) => (
            <option key={option} value={option}>
              {option}/s
            </option>
          ))}
        </Select>
      )}
    </fieldset>
  );
}
