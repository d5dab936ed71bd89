import { useState } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { SearchInput } from "@/components/ui/input";
import type { FaceGroup } from "@/lib/contract/mesh";
import type { SettingsProps } from "@/lib/formats/mesh/settings";
import { groupColor } from "@/lib/formats/picture/color-maps";
import { PanelSection } from "../parts/panel";

const MAX_ROWS = 100;
const SEARCH_FROM_ROWS = 12;
const nouns = { block: "Block", sideSet: "Side set", nodeSet: "Node set" };

type Props = SettingsProps & { kind: FaceGroup["kind"]; hasKey?: boolean };

/** Shows and hides the blocks, the side sets or the node sets. With `hasKey`, each has the colour that we give it. */
export function GroupList({ kind, hasKey = true, summary, settings, change }: Props) {
  const [search, setSearch] = useState("");
  const noun = summary.format === "exodus" ? nouns[kind] : "Part";
  const plural = `${noun.toLowerCase()}s`;
  const all = summary.groups.flatMap((group, index) =>
    group.kind === kind ? [{ index, size: group.size, label: group.name || `${noun} ${group.id}` }] : [],
  );
  if (all.length === 0 || summary.groups.length === 1) return null;
  const found = all.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()));

  function show(groups: typeof all, isShown: boolean) {
    const shown = new Set(settings.shown);
    for (const { index } of groups) shown[isShown ? "add" : "delete"](index);
    change({ shown });
  }
  const allShown = found.every(({ index }) => settings.shown.has(index));
  const toggleAll = (
    <button
      type="button"
      aria-label={`${allShown ? "Hide" : "Show"} all ${plural}`}
      onClick={() => show(found, !allShown)}
      className="link text-xs"
    >
      {allShown ? "Hide all" : "Show all"}
    </button>
  );

  return (
    <PanelSection title={`${noun}s`} action={all.length > 1 && toggleAll}>
      {all.length >= SEARCH_FROM_ROWS && (
        <SearchInput
          label={`Find ${plural}`}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          className="h-8"
        />
      )}
      <ul className="-m-1 flex max-h-52 flex-col gap-1.5 overflow-y-auto p-1">
        {found.slice(0, MAX_ROWS).map((group) => (
          <li key={group.index} className="flex items-center gap-2">
            <Checkbox
              label={group.label}
              checked={settings.shown.has(group.index)}
              onChange={({ target }) => show([group], target.checked)}
              className="wrap-anywhere flex-1 text-[length:inherit]"
            />
            <span className="text-muted text-xs tabular-nums">{group.size.toLocaleString("en")}</span>
            {hasKey && (
              <span className="size-2.5 shrink-0 rounded-xs" style={{ background: groupColor(kind, group.index) }} />
            )}
          </li>
        ))}
      </ul>
      {found.length > MAX_ROWS && (
        <p className="text-muted text-xs">Search to see the other {found.length - MAX_ROWS}.</p>
      )}
    </PanelSection>
  );
}
