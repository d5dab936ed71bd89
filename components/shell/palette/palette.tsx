import { lazy, Suspense, useEffectEvent, useLayoutEffect } from "react";
import type { usePalette } from "./use-palette";

const CommandPalette = lazy(() => import("./command-palette"));

type Props = ReturnType<typeof usePalette>;

/** Takes what is typed while the palette's code loads. It would land in the composer, where Enter sends it. */
function EarlyKeys({ setText, close }: Props) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey } = event;
    if (ctrlKey || metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "Escape") close();
    else setText((text) => (key === "Backspace" ? text.slice(0, -1) : key.length === 1 ? text + key : text));
  });
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener, true);
    return () => removeEventListener("keydown", listener, true);
  }, []);
  return null;
}

export function Palette(palette: Props) {
  if (!palette.isOpen) return null;
  return (
    <Suspense fallback={<EarlyKeys {...palette} />}>
      <CommandPalette text={palette.text} onText={palette.setText} onClose={palette.close} />
    </Suspense>
  );
}
