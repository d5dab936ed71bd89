"use client";

import { ChevronsUpDown, LogOut, Monitor, Moon, Settings, Shield, Sun } from "lucide-react";
import Link from "next/link";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";
import { usePreference } from "@/lib/client/use-preference";
import { THEME_KEY } from "./theme-script";

const themes = [
  { value: "system", name: "System", icon: Monitor },
  { value: "light", name: "Light", icon: Sun },
  { value: "dark", name: "Dark", icon: Moon },
].map(({ value, name, icon: Icon }) => ({
  value,
  label: (
    <>
      <Icon className="text-muted" />
      {name}
    </>
  ),
}));

async function leave() {
  const { signOut } = await import("next-auth/react");
  await signOut({ redirect: false });
  sessionStorage.clear();
  location.assign("/login");
}

export function AccountMenu() {
  const account = useAccount();
  const [theme, setTheme] = usePreference(THEME_KEY);
  const signOut = useAction(leave);
  const name = account?.name || (account?.email ?? "");
  const trigger = (
    <button
      type="button"
      className="flex h-11 w-full items-center gap-2.5 rounded-lg px-2 text-left hover:bg-hover aria-expanded:bg-hover"
    >
      <span
        aria-hidden
        className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft font-medium text-accent text-xs uppercase"
      >
        {[...name][0]}
      </span>
      <span className="sr-only">Account</span>
      <span className="min-w-0 flex-1 truncate text-[0.8125rem]">{name}</span>
      <ChevronsUpDown className="size-3.5 text-muted" />
    </button>
  );
  return (
    <div className="border-t p-2">
      <Menu trigger={trigger} side="top" align="start" className="w-60">
        {account?.name && <p className="truncate px-2.5 py-1.5 text-muted text-xs">{account.email}</p>}
        <MenuItem asChild>
          <Link href="/settings" prefetch={false}>
            <Settings />
            Settings
          </Link>
        </MenuItem>
        {account?.role === "admin" && (
          <MenuItem asChild>
            <Link href="/admin" prefetch={false}>
              <Shield />
              Administration
            </Link>
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuLabel>Theme</MenuLabel>
        <MenuChoices value={theme ?? "system"} options={themes} onChange={setTheme} />
        <MenuSeparator />
        <MenuItem onSelect={signOut.run}>
          <LogOut />
          Sign out
        </MenuItem>
      </Menu>
    </div>
  );
}
