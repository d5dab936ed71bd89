"use client";

import { Folder, Plus } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { formatCount } from "@/lib/client/format";
import { useProjects } from "@/lib/client/projects";
import type { Project } from "@/lib/contract/project";
import { ProjectDialog } from "./project-dialog";

function ProjectCard({ project }: { project: Project }) {
  return (
    <Link
      href={`/projects/${project.id}`}
      className="card flex h-full flex-col p-4 transition-shadow hover:shadow-raised"
    >
      <h2 className="truncate font-display font-medium text-xl">{project.name}</h2>
      <p className="wrap-anywhere mt-1 mb-4 line-clamp-2 text-[0.8125rem] text-muted">{project.description}</p>
      <p className="mt-auto flex items-center justify-between text-muted text-xs">
        {formatCount(project.members, "member")}
        <Badge className="capitalize">{project.role}</Badge>
      </p>
    </Link>
  );
}

export function ProjectList() {
  const router = useRouter();
  const list = useProjects();
  const [isCreating, setCreating] = useState(false);
  return (
    <>
      <PageHeader
        title="Projects"
        description="Conversations and files that you share with the people you work with."
        actions={
          <Button variant="primary" onClick={() => setCreating(true)}>
            <Plus /> New project
          </Button>
        }
      />
      <Loaded from={list}>
        {({ projects }) =>
          projects.length === 0 ? (
            <EmptyState icon={Folder} title="No projects yet" className="py-16">
              Make one and add members. Everyone in it sees its conversations and files.
            </EmptyState>
          ) : (
            <ul className="grid grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] gap-3">
              {projects.map((project) => (
                <li key={project.id}>
                  <ProjectCard project={project} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {isCreating && (
        <ProjectDialog onSaved={({ id }) => router.push(`/projects/${id}`)} onClose={() => setCreating(false)} />
      )}
    </>
  );
}
