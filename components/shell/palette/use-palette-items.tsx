import { MessageSquare, Monitor, Moon, SquarePen, Sun } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ArtifactIcon } from "@/components/artifacts/artifact-icon";
import { describeArtifact } from "@/components/artifacts/describe-artifact";
import { ToolIcon } from "@/components/chat/tool-icon";
import { useTools } from "@/components/chat/use-tools";
import { adminLinks, settingsLinks } from "@/components/settings/settings-links";
import type { NavLink } from "@/components/ui/nav-item";
import { apiUrl, withQuery } from "@/lib/client/api";
import { titleOf } from "@/lib/client/conversations";
import { useAccount, useApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import { usePreference } from "@/lib/client/use-preference";
import { navLinks } from "../nav-links";
import { THEME_KEY } from "../theme-script";

export type PaletteItem = { key: string; group: string; icon: ReactNode; label: string; hint?: string; run(): void };

const FOUND_LIMIT = 6;
const themes = [
  { value: "light", Icon: Sun },
  { value: "dark", Icon: Moon },
  { value: "system", Icon: Monitor },
];

/** What needs no search: pages, themes and tools. `common` is shown before anything is typed. */
function useCommands() {
  const router = useRouter();
  const pathname = usePathname();
  const [, setTheme] = usePreference(THEME_KEY);
  const isAdmin = useAccount()?.role === "admin";
  const pages = (links: NavLink[], hint?: string) =>
    links.map(
      ({ href, label, icon: Icon }): PaletteItem => ({
        key: href,
        group: "Go to",
        icon: <Icon />,
        label,
        hint,
        run: () => router.push(href),
      }),
    );

  function openForm(command: string) {
    const isInChat = pathname === "/" || pathname.startsWith("/c/");
    if (isInChat) history.replaceState(null, "", withQuery(location.pathname + location.search, { command }));
    else router.push(withQuery("/", { command }));
  }

  const common = pages([{ href: "/", label: "New chat", icon: SquarePen }, ...navLinks]);
  const others: PaletteItem[] = [
    ...pages(settingsLinks, "Settings"),
    ...pages(isAdmin ? adminLinks : [], "Administration"),
    ...themes.map(({ value, Icon }) => ({
      key: value,
      group: "Theme",
      icon: <Icon />,
      label: `Use the ${value} theme`,
      run: () => setTheme(value),
    })),
    ...useTools().map(({ name, title }) => ({
      key: `/tool/${name}`,
      group: "Tools",
      icon: <ToolIcon name={name} />,
      label: title,
      hint: `/${name}`,
      run: () => openForm(name),
    })),
  ];
  return { common, others };
}

/** All that matches `typed`. Conversations and files come last, so that their late arrival moves nothing. */
export function usePaletteItems(typed: string) {
  const router = useRouter();
  const { common, others } = useCommands();
  const q = useDebounced(typed);
  const hasFiles = useAccount()?.artifactsEnabled;
  const chats = useApi(apiUrl("/api/conversations", { q, limit: FOUND_LIMIT }));
  const files = useApi(q && hasFiles ? apiUrl("/api/artifacts", { q, newestOnly: true, limit: FOUND_LIMIT }) : null);

  const words = typed.toLowerCase().split(/\s+/);
  const matches = ({ label, hint = "" }: PaletteItem) =>
    words.every((word) => `${label} ${hint}`.toLowerCase().includes(word));
  const found: PaletteItem[] = [
    ...(chats.data?.conversations ?? []).map((conversation) => ({
      key: conversation.id,
      group: "Conversations",
      icon: <MessageSquare />,
      label: titleOf(conversation),
      hint: conversation.archived ? "Archived" : undefined,
      run: () => router.push(`/c/${conversation.id}`),
    })),
    ...(files.data?.artifacts ?? []).map((artifact) => ({
      key: artifact.id,
      group: "Files",
      icon: <ArtifactIcon artifact={artifact} className="-mx-1 size-6 rounded-md [&_svg]:size-3.5" />,
      label: artifact.fileName,
      hint: describeArtifact(artifact),
      run: () => router.push(`/artifacts/${artifact.id}`),
    })),
  ];
  return {
    items: [
      ...(typed ? [...common, ...others].filter(matches) : common),
      ...(q === typed ? found : found.filter(matches)),
    ],
    isSearching: q !== typed || chats.isLoading || files.isLoading,
    error: chats.error ?? files.error,
  };
}
