"use client";

import { ShieldOff } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/input";
import { NavItem } from "@/components/ui/nav-item";
import { EmptyState } from "@/components/ui/states";
import { useAccount } from "@/lib/client/use-api";
import { adminLinks, settingsLinks } from "./settings-links";

export function SettingsLayout({ children }: { children: ReactNode }) {
  const account = useAccount();
  const pathname = usePathname();
  const router = useRouter();
  const refused = pathname.startsWith("/admin") && account?.role === "user";
  const groups = Object.entries({
    Settings: settingsLinks,
    ...(account?.role === "admin" && { Administration: adminLinks }),
  });
  const current = groups.flatMap(([, links]) => links).find(({ href }) => pathname.startsWith(href));
  // From a page below one of these, that one must still be there to choose.
  const isListed = current?.href === pathname;
  return (
    <div className="flex gap-x-10 gap-y-6 max-lg:flex-col">
      <nav aria-label="Settings" className="shrink-0 lg:w-44">
        <Select
          aria-label="Page"
          className="w-full sm:w-64 lg:hidden"
          value={isListed ? pathname : ""}
          onChange={({ target }) => router.push(target.value)}
        >
          {!isListed && <option value="">Settings</option>}
          {groups.map(([title, links]) => (
            <optgroup key={title} label={title}>
              {links.map(({ href, label }) => (
                <option key={href} value={href}>
                  {label}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
        {groups.map(([title, links]) => (
          <div key={title} className="mb-5 flex flex-col gap-px max-lg:hidden">
            <p className="eyebrow px-2.5 py-2">{title}</p>
            {links.map((link) => (
              <NavItem key={link.href} {...link} current={link === current} />
            ))}
          </div>
        ))}
      </nav>
      <div className="min-w-0 flex-1">
        {refused ? (
          <EmptyState icon={ShieldOff} title="For admins only">
            Ask an admin of this installation to make the change.
          </EmptyState>
        ) : (
          children
        )}
      </div>
    </div>
  );
}
