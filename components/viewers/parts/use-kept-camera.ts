import { useEffect, useEffectEvent, useState } from "react";

/** A 3D view whose camera can be kept as a list of numbers. */
export type Posable = {
  /** Undefined while the camera is as it first was. */
  pose(): number[] | undefined;
  /** It ignores numbers that `pose` could not have given. */
  takePose(numbers: number[]): void;
  /** Calls `listener` after each move, until the function that it returns is called. */
  watchCamera(listener: () => void): () => void;
};

const REST_MILLISECONDS = 150;

/** Puts the camera where `first` says, and gives the text for `useKeepView` of where it last came to rest. */
export function useKeptCamera(view: Posable | undefined, first: string | undefined) {
  const [text, setText] = useState(first);
  const restore = useEffectEvent(() => {
    const numbers = text?.split(",").map(Number);
    if (numbers?.every((number) => Math.abs(number) < 1e9)) view?.takePose(numbers);
  });
  useEffect(() => {
    if (!view) return;
    restore();
    let timer: ReturnType<typeof setTimeout>;
    const keep = () =>
      setText(
        view
          .pose()
          ?.map((number) => Number(number.toFixed(6)))
          .join(),
      );
    const stop = view.watchCamera(() => {
      clearTimeout(timer);
      timer = setTimeout(keep, REST_MILLISECONDS);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [view]);
  return text;
}
