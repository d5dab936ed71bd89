import { Folder, Inbox, Library, type LucideIcon, Send } from "lucide-react";
import type { ComponentType } from "react";
import { ApprovalCount } from "@/components/delivery/actions/approval-count";

export type NavLink = { href: string; label: string; icon: LucideIcon; Count?: ComponentType };

/** The sidebar's links, under "New chat". */
export const navLinks: NavLink[] = [
  { href: "/library", label: "Library", icon: Library },
  { href: "/projects", label: "Projects", icon: Folder },
  { href: "/approvals", label: "Approvals", icon: Inbox, Count: ApprovalCount },
  { href: "/deliveries", label: "Deliveries", icon: Send },
];
