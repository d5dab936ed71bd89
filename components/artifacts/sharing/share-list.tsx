import { Link2 } from "lucide-react";
import Link from "next/link";
import { CopyButton } from "@/components/ui/copy-button";
import { LoadedPages } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { formatDate } from "@/lib/client/format";
import { usePagedApi } from "@/lib/client/use-api";
import { ArtifactIcon } from "../artifact-icon";
import { describeShareEnd, RevokeButton } from "./share-parts";

export function ShareList() {
  const list = usePagedApi(apiUrl("/api/shares"));
  const empty = (
    <EmptyState icon={Link2} title="Nothing is shared">
      Open a file and choose Share to make a public link. Every working link to your files is listed here.
    </EmptyState>
  );
  return (
    <LoadedPages from={list} items={list.pages?.flatMap((page) => page.shares)} empty={empty}>
      {(shares) => (
        <ul aria-label="Shared links" className="card divide-y">
          {shares.map((share) => (
            <li key={share.id} className="flex items-center gap-3 px-4 py-3">
              <ArtifactIcon artifact={share.artifact} className="max-sm:hidden" />
              <div className="min-w-0 flex-1">
                <Link href={`/artifacts/${share.artifact.id}`} className="block truncate font-medium hover:underline">
                  {share.artifact.fileName}
                </Link>
                <p className="wrap-anywhere text-muted text-xs">
                  {describeShareEnd(share)} · made by {share.createdBy} on {formatDate(share.createdAt)}
                </p>
              </div>
              <CopyButton text={share.url} label="Copy link" />
              <RevokeButton share={share} />
            </li>
          ))}
        </ul>
      )}
    </LoadedPages>
  );
}
