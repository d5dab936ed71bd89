import { BookOpen, Bot, Cpu, KeyRound, Plug } from "lucide-react";
import type { NavLink } from "@/components/shell/nav-links";

/** Everyone's pages. /settings leads to the first. */
export const settingsLinks: NavLink[] = [
  // A line a page.
  { href: "/settings/api-keys", label: "API keys", icon: KeyRound },
  { href: "/settings/api-reference", label: "API reference", icon: BookOpen },
];

/** Admins' pages. /admin leads to the first. */
export const adminLinks: NavLink[] = [
  // A line a page.
  { href: "/admin/models", label: "Models", icon: Cpu },
  { href: "/admin/agents", label: "Agents", icon: Bot },
  { href: "/admin/mcp-servers", label: "MCP servers", icon: Plug },
];
