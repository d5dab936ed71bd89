import type { ComponentProps } from "react";
import { Select } from "@/components/ui/input";
import { useProjects } from "@/lib/client/projects";

/** The projects that the person may add to. The value is a project's id, or empty for none. */
export function ProjectSelect(props: ComponentProps<typeof Select> & { value: string }) {
  const projects = useProjects().data?.projects;
  const isUnknown = props.value && !projects?.some(({ id }) => id === props.value);
  return (
    <Select {...props}>
      <option value="">No project</option>
      {isUnknown && <option value={props.value}>{projects ? "A project that you have left" : "…"}</option>}
      {projects?.map(({ id, name, role }) => (
        <option key={id} value={id} disabled={role === "viewer"}>
          {name}
        </option>
      ))}
    </Select>
  );
}
