import { useCallback, useEffect, useEffectEvent, useState } from "react";
import type { IfcOutline } from "@/lib/contract/ifc";
import { StageCard, StageProgress, ViewerLayout } from "../parts/viewer-layout";
import { waitForView } from "../parts/wait-for-view";
import type { ViewerProps } from "../viewer";
import { loadModel } from "./load-model";
import { ModelView } from "./model-view";
import { ModelWorkspace } from "./model-workspace";
import { Stage } from "./stage";

export default function IfcViewer(props: ViewerProps) {
  // The canvas outlives the change from the loading layout to the full one, so its holder is not React's.
  const [holder] = useState(() => Object.assign(document.createElement("div"), { className: "absolute inset-0" }));
  const attach = useCallback((parent: HTMLElement | null) => parent?.replaceChildren(holder), [holder]);
  const { view, outline, progress } = useModel(holder, props);

  const canvas = (
    <>
      <div ref={attach} />
      {view?.stage.extent.isEmpty() && <StageCard corner="top-left">This model has no shapes to draw.</StageCard>}
    </>
  );
  if (view && outline) {
    return (
      <ModelWorkspace {...props} view={view} outline={outline}>
        {canvas}
      </ModelWorkspace>
    );
  }
  return (
    <ViewerLayout>
      {canvas}
      {!view && (
        <StageProgress
          label={progress === undefined ? "Loading the model" : "Converting the model"}
          progress={progress}
          posterUrl={props.mode === "preview" ? props.source.viewUrl("thumbnail") : undefined}
        />
      )}
    </ViewerLayout>
  );
}

function useModel(holder: HTMLElement, { source, mode, onError }: ViewerProps) {
  const [state, setState] = useState<{ view?: ModelView; outline?: IfcOutline; progress?: number }>({});
  const fail = useEffectEvent(onError);

  useEffect(() => {
    const abort = new AbortController();
    const { signal } = abort;

    async function loadView() {
      const stage = new Stage(holder, { isPreview: mode === "preview" });
      signal.addEventListener("abort", () => stage.dispose());
      const onProgress = (progress: number) => setState({ progress });
      const response = await waitForView(source.viewUrl("ifc"), { signal, onProgress });
      setState({});
      const view = new ModelView(stage, await loadModel(await response.arrayBuffer(), stage, signal), signal);
      await view.drawFirstPicture();
      return view;
    }
    const loadOutline = async (): Promise<IfcOutline | undefined> =>
      mode === "full" ? (await waitForView(source.viewUrl("ifc-outline"), { signal })).json() : undefined;

    Promise.all([loadView(), loadOutline()]).then(
      ([view, outline]) => signal.aborted || setState({ view, outline }),
      (error) => signal.aborted || fail(error),
    );
    return () => {
      abort.abort();
      setState({});
    };
  }, [holder, source, mode]);

  return state;
}
