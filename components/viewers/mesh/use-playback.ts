import { useEffect, useEffectEvent, useRef, useState } from "react";

/** In steps a second. */
export const speeds = [1, 2, 5, 10, 20, 100];
/** Faster playing skips steps. */
const MAX_FRAMES_PER_SECOND = 20;
const PREFETCHED_STEPS = 3;

export function usePlayback(step: number, stepCount: number) {
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(stepCount > 200 ? 100 : 5);
  const stride = Math.ceil(speed / MAX_FRAMES_PER_SECOND);
  /** The last step is always shown before the first comes again. */
  const after = (from: number) => (from >= stepCount - 1 ? 0 : Math.min(stepCount - 1, from + stride));
  const upcoming = isPlaying ? [after(step)] : [];
  while (isPlaying && upcoming.length < PREFETCHED_STEPS) upcoming.push(after(upcoming.at(-1)!));
  return { isPlaying, setPlaying, speed, setSpeed, upcoming, frameMs: (1000 * stride) / speed };
}

export type Playback = ReturnType<typeof usePlayback>;

/** Moves on when the time is up and `shownStep` is on screen: a slow connection slows the playing, and drops nothing. */
export function useAdvance(
  { upcoming, frameMs }: Playback,
  shownStep: number | undefined,
  onStep: (step: number) => void,
) {
  const movedAt = useRef(0);
  const [next] = upcoming;
  const move = useEffectEvent(onStep);
  useEffect(() => {
    if (next === undefined || shownStep === undefined) return;
    const timer = setTimeout(
      () => {
        movedAt.current = performance.now();
        move(next);
      },
      movedAt.current + frameMs - performance.now(),
    );
    return () => clearTimeout(timer);
  }, [next, shownStep, frameMs]);
}
