"use client";

import { Component, type ComponentType, type ReactNode, useCallback, useEffect, useState } from "react";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { AtCitedPlace } from "@/components/viewers/parts/at-cited-place";
import { DownloadButton } from "@/components/viewers/parts/download-button";
import type { Viewer, ViewerProps } from "@/components/viewers/viewer";
import { useViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { EncodingPicker } from "./encoding-picker";
import { useReading } from "./use-reading";
import { useViewerActions } from "./use-viewer-actions";

class Boundary extends Component<{ onError(error: unknown): void; children: ReactNode }, { failed: boolean }> {
  state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  componentDidCatch(error: unknown) {
    this.props.onError(error);
  }

  render() {
    return this.state.failed ? null : this.props.children;
  }
}

type Props = { artifact: ArtifactMetadata; viewer: Viewer; mode: ViewerProps["mode"] };
type ReadProps = Props & Pick<ViewerProps, "onReading">;

function LoadedViewer({
  artifact: current,
  viewer,
  mode,
  onReading,
  onError,
}: ReadProps & Pick<ViewerProps, "onError">) {
  // Bodies never change, so fresh links or a new name must not make a viewer start over.
  const [artifact] = useState(current);
  const [View, setView] = useState<ComponentType<ViewerProps>>();
  const source = useViewerSource(artifact);
  const actions = useViewerActions(current);

  useEffect(() => {
    viewer.load().then((loaded) => setView(() => loaded), onError);
  }, [viewer, onError]);

  if (!View) return <LoadingState />;
  const view = (
    <View artifact={artifact} mode={mode} source={source} actions={actions} onReading={onReading} onError={onError} />
  );
  return (
    <Boundary onError={onError}>
      {mode === "full" ? <AtCitedPlace artifactId={artifact.id}>{view}</AtCitedPlace> : view}
    </Boundary>
  );
}

/** Loads a viewer and runs it. Key it by the artifact's id. */
export function ArtifactViewer(props: Props) {
  const { reading, key, choose } = useReading(props.artifact);
  const artifact = { ...props.artifact, reading };
  return (
    <EncodingPicker artifact={artifact} onChoose={(encoding) => choose({ encoding })}>
      <GuardedViewer key={key} {...props} artifact={artifact} onReading={choose} />
    </EncodingPicker>
  );
}

/** Whatever goes wrong becomes one message and the download. */
function GuardedViewer(props: ReadProps) {
  const [failure, setFailure] = useState<{ error: unknown }>();
  const onError = useCallback((error: unknown) => {
    // A viewer that is being unmounted cancels its requests; that is no failure.
    if (error instanceof Error && error.name === "AbortError") return;
    setFailure((first) => first ?? { error });
  }, []);

  if (!failure) return <LoadedViewer key={props.viewer.name} {...props} onError={onError} />;
  return (
    <ErrorState
      error={failure.error}
      onRetry={() => setFailure(undefined)}
      action={<DownloadButton artifact={props.artifact} size="sm" withText />}
    />
  );
}
