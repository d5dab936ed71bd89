import { Folder, Inbox, Library, Send } from "lucide-react";
import { ApprovalCount } from "@/components/delivery/actions/approval-count";
import type { NavLink } from "@/components/ui/nav-item";

/** The sidebar's links, under "New chat". */
export const navLinks: NavLink[] = [
  { href: "/library", label: "Library", icon: Library },
  { href: "/projects", label: "Projects", icon: Folder },
  { href: "/approvals", label: "Approvals", icon: Inbox, Count: ApprovalCount },
  { href: "/deliveries", label: "Deliveries", icon: Send },
];
