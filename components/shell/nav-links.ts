import { Folder, Library, type LucideIcon } from "lucide-react";

export type NavLink = { href: string; label: string; icon: LucideIcon };

/** The sidebar's links, under "New chat". */
export const navLinks: NavLink[] = [
  { href: "/library", label: "Library", icon: Library },
  { href: "/projects", label: "Projects", icon: Folder },
];
