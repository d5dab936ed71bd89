"use client";

import { Link2Off } from "lucide-react";
import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { Logo, LogoMark } from "@/components/ui/logo";
import { EmptyState, ErrorState, LoadingState } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import { usePageTitle } from "@/lib/client/use-page-title";
import { ViewerHostContext } from "@/lib/client/viewer-host";
import { ArtifactPanel } from "../artifact-panel";

const publicHost = { isPublic: true };

export function SharedFile() {
  const { token } = useParams<{ token: string }>();
  const { data: artifact, error, mutate } = useApi(apiUrl("/api/shared", { token }));
  const isDead = error && [401, 403, 404, 410].includes(error.status);
  usePageTitle(isDead ? "Link not available" : artifact?.fileName);

  if (artifact && !isDead) {
    return (
      <main className="h-dvh">
        <ViewerHostContext value={publicHost}>
          <ArtifactPanel artifact={artifact} leading={<LogoMark className="mx-2" />} />
        </ViewerHostContext>
      </main>
    );
  }
  if (isDead) return <DeadLink />;
  return <Branded>{error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />}</Branded>;
}

export function DeadLink() {
  return (
    <Branded>
      <EmptyState icon={Link2Off} title="This link no longer works">
        It has expired or was withdrawn, or the file is gone. Ask whoever sent it for a new one.
      </EmptyState>
    </Branded>
  );
}

function Branded({ children }: { children: ReactNode }) {
  return (
    <main className="flex h-dvh flex-col">
      <h1 className="flex h-14 shrink-0 items-center px-4">
        <Logo />
      </h1>
      {children}
    </main>
  );
}
