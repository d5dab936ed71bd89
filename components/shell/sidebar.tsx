"use client";

import { Command, PanelLeftClose, SquarePen } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { IconButton } from "@/components/ui/button";
import { Logo } from "@/components/ui/logo";
import { NavItem } from "@/components/ui/nav-item";
import { AccountMenu } from "./account-menu";
import { ConversationList } from "./conversation-list";
import { navLinks } from "./nav-links";

type Props = { onHide(): void; onPalette(): void; onNavigate?(): void };

export function Sidebar({ onHide, onPalette, onNavigate }: Props) {
  const pathname = usePathname();
  return (
    <nav aria-label="Main" className="flex h-full flex-col bg-sunken">
      <div className="flex h-14 shrink-0 items-center justify-between pr-2 pl-3.5">
        <Link href="/" prefetch={false} className="flex rounded-lg" onClick={onNavigate}>
          <Logo />
        </Link>
        <IconButton label="Command palette (Ctrl+K or ⌘K)" className="ml-auto" onClick={onPalette}>
          <Command />
        </IconButton>
        <IconButton label="Hide conversations" onClick={onHide}>
          <PanelLeftClose />
        </IconButton>
      </div>
      <div className="grid gap-px px-2">
        <NavItem href="/" label="New chat" icon={SquarePen} current={pathname === "/"} onClick={onNavigate} />
        {navLinks.map((link) => (
          <NavItem key={link.href} {...link} current={pathname.startsWith(link.href)} onClick={onNavigate} />
        ))}
      </div>
      <ConversationList />
      <AccountMenu />
    </nav>
  );
}
