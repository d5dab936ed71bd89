"use client";

import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";
import type { PythonStatus } from "@/lib/contract/python";

function StatusNotice({ state, version, progress, reason, isOutdated }: PythonStatus) {
  if (state === "installing")
    return <Notice>Installing. This takes a few minutes, and you can leave the page. {progress}</Notice>;
  if (state === "not_installed")
    return (
      <Notice>
        Python is not set up. It needs Python 3.11 or later and bubblewrap on the server, and about 500 MB.
      </Notice>
    );
  if (state === "no_sandbox") return <Notice tone="warning">Python is installed, and stays off. {reason}</Notice>;
  if (isOutdated)
    return <Notice tone="warning">Python works, but this release has newer packages. Install them.</Notice>;
  return <Notice tone="success">Python {version} is on, and its sandbox has passed the self-test.</Notice>;
}

export function PythonPage() {
  const status = useApi("/api/admin/python", {
    refreshInterval: (latest) => (latest?.state === "installing" ? 1000 : 0),
  });
  const install = useAction(async () => status.mutate(await api("POST /api/admin/python")));
  return (
    <>
      <PageHeader
        title="Python"
        description="Lets the assistant run Python on people's files, in a sandbox with no network and nothing of the server."
      />
      <Loaded from={status}>
        {(python) => (
          <Section
            title="Environment"
            description="pandas, NumPy, SciPy, matplotlib, openpyxl, python-docx, python-pptx, pypdf and Pillow, at locked versions."
            action={
              <Button
                variant={python.version && !python.isOutdated ? undefined : "primary"}
                busy={install.busy || python.state === "installing"}
                onClick={install.run}
              >
                {python.version ? "Install again" : "Install"}
              </Button>
            }
          >
            <div className="wrap-anywhere grid grid-cols-1 gap-2">
              <StatusNotice {...python} />
              {python.error && <Notice tone="danger">{python.error}</Notice>}
            </div>
          </Section>
        )}
      </Loaded>
    </>
  );
}
