import {
  BookOpen,
  Bot,
  ChartColumn,
  Cpu,
  HardDrive,
  Hourglass,
  KeyRound,
  Plug,
  ScrollText,
  Send,
  SquareTerminal,
  UserRound,
  Users,
} from "lucide-react";
import type { NavLink } from "@/components/ui/nav-item";

/** Everyone's pages. /settings leads to the first. */
export const settingsLinks: NavLink[] = [
  { href: "/settings/account", label: "Account", icon: UserRound },
  { href: "/settings/connections", label: "Connections", icon: Send },
  { href: "/settings/mcp-sign-ins", label: "MCP sign-ins", icon: Plug },
  { href: "/settings/api-keys", label: "API keys", icon: KeyRound },
  { href: "/settings/api-reference", label: "API reference", icon: BookOpen },
];

/** Admins' pages. /admin leads to the first. */
export const adminLinks: NavLink[] = [
  { href: "/admin/users", label: "Users", icon: Users },
  { href: "/admin/retention", label: "Retention", icon: Hourglass },
  { href: "/admin/storage", label: "Storage", icon: HardDrive },
  { href: "/admin/usage", label: "Model use", icon: ChartColumn },
  { href: "/admin/audit", label: "Audit log", icon: ScrollText },
  { href: "/admin/models", label: "Models", icon: Cpu },
  { href: "/admin/python", label: "Python", icon: SquareTerminal },
  { href: "/admin/agents", label: "Agents", icon: Bot },
  { href: "/admin/mcp-servers", label: "MCP servers", icon: Plug },
];
