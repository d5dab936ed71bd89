"use client";

import { SearchX, UserPlus } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { LoadedPages } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { apiUrl } from "@/lib/client/api";
import { formatBytes, formatCount, formatOutOf } from "@/lib/client/format";
import { usePagedApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import type { ManagedUser } from "@/lib/contract/admin";
import { InviteDialog, OpenInvitations } from "./invitations";
import { UserMenu } from "./user-menu";

function describeRetention({ assetRetentionDays: chosen, retentionDaysInForce: days }: ManagedUser) {
  const period = days === 0 ? "No expiry" : formatCount(days, "day");
  if (chosen === days) return period;
  return `${period} (${chosen === null ? "default" : "maximum"})`;
}

function UserRow({ user }: { user: ManagedUser }) {
  const storage = formatOutOf(user.usedBytes, user.quotaBytes, formatBytes);
  return (
    <tr>
      <td className="w-full max-w-0">
        <div className="flex flex-wrap items-center gap-x-2">
          <span className="truncate font-medium">{user.email}</span>
          {user.role === "admin" && <Badge tone="accent">Admin</Badge>}
          {user.disabled && <Badge tone="danger">Disabled</Badge>}
        </div>
        <span className="text-muted text-xs sm:hidden">{storage}</span>
      </td>
      <td className="whitespace-nowrap max-sm:hidden">{storage}</td>
      <td className="max-sm:hidden">{user.files.toLocaleString("en")}</td>
      <td className="whitespace-nowrap text-muted max-sm:hidden">{describeRetention(user)}</td>
      <td className="pl-0">
        <UserMenu user={user} />
      </td>
    </tr>
  );
}

export function UsersPage() {
  const [search, setSearch] = useState("");
  const [isInviting, setInviting] = useState(false);
  const list = usePagedApi(apiUrl("/api/admin/users", { q: useDebounced(search) }));
  return (
    <>
      <PageHeader
        title="Users"
        description="Admins manage accounts and limits. They cannot see the files or conversations of others."
        actions={
          <Button variant="primary" onClick={() => setInviting(true)}>
            <UserPlus /> Invite
          </Button>
        }
      />
      <div>
        <SearchInput
          label="Search users"
          className="mb-3"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <LoadedPages
          from={list}
          items={list.pages?.flatMap((page) => page.users)}
          empty={<EmptyState icon={SearchX} title="No user matches" />}
        >
          {(users) => (
            <Table label="Users">
              <thead>
                <tr>
                  <th>Account</th>
                  <th className="max-sm:hidden">Storage</th>
                  <th className="max-sm:hidden">Files</th>
                  <th className="max-sm:hidden">Retention</th>
                  <th>
                    <span className="sr-only">Options</span>
                  </th>
                </tr>
              </thead>
              <tbody>
                {users.map((user) => (
                  <UserRow key={user.id} user={user} />
                ))}
              </tbody>
            </Table>
          )}
        </LoadedPages>
      </div>
      <OpenInvitations />
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}
