"use client";

import Link from "next/link";
import { UsageTable } from "@/components/admin/usage-table";
import { Loaded } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { Progress } from "@/components/ui/progress";
import { Figures, Section } from "@/components/ui/section";
import { formatBytes, formatCount, formatOutOf } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import type { Account } from "@/lib/contract/account";
import type { OwnUse } from "@/lib/contract/usage";
import { PasswordForm } from "./password-form";
import { ProfileForm } from "./profile-form";
import { RetentionForm } from "./retention-form";
import { SessionsSection } from "./sessions-section";
import { SharedConversationsSection } from "./shared-conversations-section";

function Usage({ account: { usedBytes, quotaBytes }, use }: { account: Account; use: OwnUse }) {
  const storage = (
    <>
      {formatBytes(usedBytes)}{" "}
      {quotaBytes !== null && (
        <span className="whitespace-nowrap font-normal font-sans text-muted text-xs">of {formatBytes(quotaBytes)}</span>
      )}
      {quotaBytes !== null && <Progress label="Storage used" value={usedBytes / (quotaBytes || 1)} className="mt-2" />}
    </>
  );
  return (
    <div className="grid grid-cols-1 gap-3">
      <Figures
        figures={{
          Storage: storage,
          Files: use.files.toLocaleString("en"),
          "Replies today": formatOutOf(use.repliesToday, use.dailyReplyLimit),
          "Images today": formatOutOf(use.imagesToday, use.dailyImageLimit),
        }}
      />
      {use.filesInBin > 0 && (
        <p className="text-[0.8125rem] text-muted">
          Storage includes{" "}
          <Link href="/library?view=bin" className="link">
            {formatCount(use.filesInBin, "file")} in the bin
          </Link>
          .
        </p>
      )}
      {use.models.length > 0 && <UsageTable heading="Model, last 30 days" models={use.models} />}
    </div>
  );
}

export function AccountPage() {
  const me = useApi("/api/me");
  const usage = useApi("/api/me/usage");
  return (
    <>
      <PageHeader title="Account" description={me.data?.email} />
      <Loaded from={me}>
        {(account) => (
          <>
            <Section title="Profile" description="What the assistant knows about you in every chat.">
              <ProfileForm account={account} />
            </Section>
            <Section title="Usage" description="Equal files count once. Daily limits start anew at midnight UTC.">
              <Loaded from={usage}>{(use) => <Usage account={account} use={use} />}</Loaded>
            </Section>
            <Section
              title="Retention"
              description="How long your new files are kept. Existing files keep their expiry."
            >
              <RetentionForm account={account} />
            </Section>
            {account.hasPassword && (
              <Section title="Password" description="Changing it signs you out everywhere else.">
                <PasswordForm email={account.email} />
              </Section>
            )}
            <SharedConversationsSection />
            <SessionsSection />
          </>
        )}
      </Loaded>
    </>
  );
}
