"use client";

import { ShieldOff } from "lucide-react";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import type { NavLink } from "@/components/ui/nav-item";
import { NavItem } from "@/components/ui/nav-item";
import { EmptyState } from "@/components/ui/states";
import { useAccount } from "@/lib/client/use-api";
import { adminLinks, settingsLinks } from "./settings-links";

function LinkGroup({ title, links }: { title: string; links: NavLink[] }) {
  const pathname = usePathname();
  const group = useRef<HTMLDivElement>(null);
  // On a phone the links are one row that scrolls.
  useEffect(() => {
    const current = group.current?.querySelector<HTMLElement>("[aria-current]");
    if (current) group.current?.parentElement?.scrollTo({ left: current.offsetLeft - current.offsetWidth });
  }, []);
  return (
    <div ref={group} className="flex gap-px lg:mb-5 lg:flex-col">
      <p className="eyebrow px-2.5 py-2 max-lg:hidden">{title}</p>
      {links.map((link) => (
        <NavItem key={link.href} {...link} current={pathname.startsWith(link.href)} />
      ))}
    </div>
  );
}

export function SettingsLayout({ children }: { children: ReactNode }) {
  const account = useAccount();
  const refused = usePathname().startsWith("/admin") && account?.role === "user";
  return (
    <div className="flex gap-x-10 gap-y-6 max-lg:flex-col">
      <nav aria-label="Settings" className="relative flex shrink-0 max-lg:overflow-x-auto lg:w-44 lg:flex-col">
        <LinkGroup title="Settings" links={settingsLinks} />
        {account?.role === "admin" && <LinkGroup title="Administration" links={adminLinks} />}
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
