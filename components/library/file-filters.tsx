import { LayoutGrid, List, Pin } from "lucide-react";
import type { ChangeEvent } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { SearchInput, Select } from "@/components/ui/input";
import { useProjects } from "@/lib/client/projects";

const OFFICE = "application/vnd.openxmlformats-officedocument";

const types: Record<string, { kind?: string; contentType?: string }> = {
  Images: { contentType: "image/" },
  PDF: { kind: "pdf" },
  Word: { contentType: `${OFFICE}.wordprocessingml` },
  Excel: { contentType: `${OFFICE}.spreadsheetml` },
  CSV: { contentType: "text/csv" },
  Reports: { kind: "report" },
  Data: { kind: "data" },
  Diagrams: { kind: "mermaid" },
  "Building models": { kind: "ifc" },
  Simulations: { kind: "exodus" },
  Meshes: { kind: "visualization" },
  Video: { contentType: "video/" },
  Audio: { contentType: "audio/" },
  Citations: { kind: "reference" },
};

export const noFilters = { q: "", type: "", origin: "", projectId: "", pinned: false };
type Filters = typeof noFilters;

export const queryOf = ({ type, origin, projectId, pinned }: Filters) => ({
  ...types[type],
  origin,
  projectId,
  pinned: pinned || undefined,
});

type Props = {
  filters: Filters;
  onChange(filters: Filters): void;
  inProject: boolean;
  isList: boolean;
  onLayout(layout: "grid" | "list"): void;
};

export function FileFilters({ filters, onChange, inProject, isList, onLayout }: Props) {
  const projects = useProjects().data?.projects ?? [];
  const bind = (name: Exclude<keyof Filters, "pinned">) => ({
    value: filters[name],
    onChange: (event: ChangeEvent<{ value: string }>) => onChange({ ...filters, [name]: event.target.value }),
  });
  return (
    <div className="mb-4 flex flex-wrap gap-2">
      <SearchInput label="Search names, tags and text" maxLength={200} className="flex-1 basis-64" {...bind("q")} />
      <Select aria-label="Type" {...bind("type")}>
        <option value="">All types</option>
        {Object.keys(types).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      <Select aria-label="Origin" {...bind("origin")}>
        <option value="">Any origin</option>
        <option value="uploaded">Uploaded</option>
        <option value="generated">Generated</option>
        <option value="external">Registered</option>
      </Select>
      {!inProject && projects.length > 0 && (
        <Select aria-label="Project" className="max-w-40" {...bind("projectId")}>
          <option value="">Any project</option>
          {projects.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      )}
      <Button aria-pressed={filters.pinned} onClick={() => onChange({ ...filters, pinned: !filters.pinned })}>
        <Pin /> Pinned
      </Button>
      <div className="ml-auto flex">
        <IconButton label="Thumbnails" aria-pressed={!isList} onClick={() => onLayout("grid")}>
          <LayoutGrid />
        </IconButton>
        <IconButton label="List" aria-pressed={isList} onClick={() => onLayout("list")}>
          <List />
        </IconButton>
      </div>
    </div>
  );
}
