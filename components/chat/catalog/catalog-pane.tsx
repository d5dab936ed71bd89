import { useCallback, useEffect, useRef, useState } from "react";
import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import { useAccount } from "@/lib/client/use-api";
import { useMediaQuery } from "@/lib/client/use-media-query";
import { usePreference } from "@/lib/client/use-preference";
import { Catalog } from "./catalog";

/** On a wide screen the catalog is a pane, which gives way to the viewer. On a narrow one it is a drawer. */
export function useCatalogPane(viewerIsOpen: boolean, closeViewer: () => void) {
  const available = useAccount()?.artifactsEnabled !== false;
  const docked = useMediaQuery("(min-width: 72rem)");
  const [preference, setPreference] = usePreference("vitrine.catalog");
  const [drawn, setDrawn] = useState(false);
  const set = (shown: boolean) => (docked ? setPreference(shown ? "shown" : "hidden") : setDrawn(shown));
  const closeDrawer = useCallback(() => setDrawn(false), []);
  return {
    closeDrawer,
    available,
    docked,
    shown: available && !viewerIsOpen && (docked ? preference !== "hidden" : drawn),
    hide: () => set(false),
    show() {
      closeViewer();
      set(true);
    },
  };
}

export type CatalogPaneState = ReturnType<typeof useCatalogPane>;

type Props = { pane: CatalogPaneState; conversationId: string; onJump(messageId: string): void };

export function CatalogPane({ pane, ...props }: Props) {
  // The viewer hides the row that opened it, and so cannot give the focus back by itself.
  const lastFocused = useRef<HTMLElement>(null);
  useEffect(() => {
    if (pane.shown && document.activeElement === document.body) lastFocused.current?.focus({ preventScroll: true });
  }, [pane.shown]);

  if (pane.docked) {
    // It stays mounted behind the viewer, to keep its filter, its place and the focus to return to.
    return (
      pane.available && (
        <aside
          aria-label="Files"
          hidden={!pane.shown}
          onFocus={({ target }) => {
            lastFocused.current = target;
          }}
          className="w-76 shrink-0 border-l max-[72rem]:hidden"
        >
          <Catalog {...props} onHide={pane.hide} />
        </aside>
      )
    );
  }
  return (
    pane.shown && (
      <FullScreenDialog title="Files" onClose={pane.hide} className="left-auto w-80 max-w-[88vw] shadow-float">
        <Catalog {...props} onHide={pane.hide} onLeave={pane.hide} />
      </FullScreenDialog>
    )
  );
}
