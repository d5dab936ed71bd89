import { ChevronDown, FileDiff, History } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Menu, MenuChoices, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { api } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { formatDateTime } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { hasFormat, isPlainText } from "@/lib/contract/format-of";
import { useMay } from "../use-may";
import { useOpenArtifact } from "../use-open-artifact";
import { useVersions } from "./use-versions";

const DiffDialog = lazy(() => import("./diff-dialog"));

/** Absent while a file has one version. */
export function VersionSwitcher({ artifact }: { artifact: ArtifactMetadata }) {
  const versions = useVersions(artifact);
  const open = useOpenArtifact();
  const may = useMay(artifact);
  const [isComparing, setComparing] = useState(false);
  const restore = useAction(async () => {
    const restored = await api("POST /api/artifacts/{id}/restore-version", { params: { id: artifact.id } });
    toast.success(`Version ${artifact.version} was restored as version ${restored.version}`);
    open(restored.id);
    await refreshArtifacts();
  });
  const [latest] = versions;
  if (!latest || versions.length < 2) return null;

  const isOld = latest.id !== artifact.id;
  const texts = versions.filter(
    (version) => version.state === "ready" && (isPlainText(version) || hasFormat(version, "docx")),
  );
  const options = versions.map(({ id, version, state, createdAt }) => ({
    value: id,
    label: (
      <span>
        Version {version}
        <span className="block text-muted text-xs">{state === "ready" ? formatDateTime(createdAt) : "Expired"}</span>
      </span>
    ),
  }));
  const trigger = (
    <Button size="sm" busy={restore.busy} className={cn("mr-1", isOld && "bg-warning-soft text-warning")}>
      v{artifact.version} of {latest.version}
      <ChevronDown className="size-3" />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger} className="min-w-56">
        <MenuItem
          disabled={texts.length < 2 || !texts.some(({ id }) => id === artifact.id)}
          onSelect={() => setComparing(true)}
        >
          <FileDiff /> Show changes
        </MenuItem>
        <MenuItem disabled={!isOld || !may("write")} onSelect={restore.run}>
          <History /> Restore this version
        </MenuItem>
        <MenuSeparator />
        <MenuChoices value={artifact.id} options={options} onChange={open} />
      </Menu>
      <Suspense>
        {isComparing && <DiffDialog shownId={artifact.id} versions={texts} onClose={() => setComparing(false)} />}
      </Suspense>
    </>
  );
}
