"use client";

import { Clock, Files, Link2, Trash2 } from "lucide-react";
import { ShareList } from "@/components/artifacts/sharing/share-list";
import { UploadButton } from "@/components/artifacts/upload-button";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { formatBytes } from "@/lib/client/format";
import { useAccount } from "@/lib/client/use-api";
import { useQueryChoice } from "@/lib/client/use-query-choice";
import { Bin } from "./bin";
import { FileBrowser } from "./file-browser";

const SOON_DAYS = 7;

function useStorageLine() {
  const account = useAccount();
  if (!account) return "";
  const quota = account.quotaBytes === null ? "" : ` of ${formatBytes(account.quotaBytes)}`;
  return `You use ${formatBytes(account.usedBytes)}${quota}.`;
}

export function Library() {
  const [view, setView] = useQueryChoice("view", ["files", "expiring", "shared", "bin"]);
  return (
    <>
      <PageHeader
        title="Library"
        description={`The files of all your conversations and projects. ${useStorageLine()}`}
        actions={<UploadButton />}
      />
      <Tabs value={view} onValueChange={setView}>
        <TabList aria-label="Library" className="mb-4 max-sm:[&_svg]:hidden">
          <Tab value="files">
            <Files /> Files
          </Tab>
          <Tab value="expiring">
            <Clock /> Expiring soon
          </Tab>
          <Tab value="shared">
            <Link2 /> Shared links
          </Tab>
          <Tab value="bin">
            <Trash2 /> Bin
          </Tab>
        </TabList>
        <TabPanel value="files">
          <FileBrowser
            scope={{ newestOnly: true }}
            empty={
              <EmptyState icon={Files} title="No files yet">
                What you upload, and what tools and agents make for you, is collected here.
              </EmptyState>
            }
          />
        </TabPanel>
        <TabPanel value="expiring">
          <FileBrowser
            scope={{ expiresWithinDays: SOON_DAYS, order: "expiry" }}
            empty={
              <EmptyState icon={Clock} title="Nothing expires soon">
                Files appear here {SOON_DAYS} days before they go, so that you can pin them.
              </EmptyState>
            }
          />
        </TabPanel>
        <TabPanel value="shared">
          <ShareList />
        </TabPanel>
        <TabPanel value="bin">
          <Bin />
        </TabPanel>
      </Tabs>
    </>
  );
}
