"use client";

import { Files, FolderX, SquarePen } from "lucide-react";
import Link from "next/link";
import { useParams } from "next/navigation";
import { UploadButton } from "@/components/artifacts/upload-button";
import { FileBrowser } from "@/components/library/file-browser";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { apiUrl } from "@/lib/client/api";
import { useApi } from "@/lib/client/use-api";
import { useQueryChoice } from "@/lib/client/use-query-choice";
import type { Project } from "@/lib/contract/project";
import { ProjectBrand } from "./project-brand";
import { ProjectConversations } from "./project-conversations";
import { ProjectInstructions } from "./project-instructions";
import { ProjectMembers } from "./project-members";
import { ProjectMenu } from "./project-menu";

function ProjectView({ project }: { project: Project }) {
  const [view, setView] = useQueryChoice("view", ["conversations", "files", "instructions", "members", "brand"]);
  const canEdit = project.role !== "viewer";
  const actions = (
    <>
      {canEdit && <UploadButton projectId={project.id} onUploaded={() => setView("files")} />}
      {canEdit && (
        <Button asChild variant="primary">
          <Link href={`/?projectId=${project.id}`}>
            <SquarePen /> New chat
          </Link>
        </Button>
      )}
      <ProjectMenu project={project} />
    </>
  );
  return (
    <>
      <PageHeader title={project.name} description={project.description} actions={actions} />
      <Tabs value={view} onValueChange={setView}>
        <TabList aria-label="Project" className="mb-4">
          <Tab value="conversations">Conversations</Tab>
          <Tab value="files">Files</Tab>
          <Tab value="instructions">Instructions</Tab>
          <Tab value="members">Members</Tab>
          <Tab value="brand">Document style</Tab>
        </TabList>
        <TabPanel value="conversations">
          <ProjectConversations projectId={project.id} />
        </TabPanel>
        <TabPanel value="files">
          <FileBrowser
            scope={{ projectId: project.id, newestOnly: true }}
            empty={
              <EmptyState icon={Files} title="No files yet">
                Files uploaded here, or made in this project's conversations, are seen by all its members.
              </EmptyState>
            }
          />
        </TabPanel>
        <TabPanel value="instructions">
          <ProjectInstructions project={project} />
        </TabPanel>
        <TabPanel value="members">
          <ProjectMembers project={project} />
        </TabPanel>
        <TabPanel value="brand">
          <ProjectBrand projectId={project.id} canEdit={project.role === "owner"} />
        </TabPanel>
      </Tabs>
    </>
  );
}

export function ProjectPage() {
  const { id } = useParams<{ id: string }>();
  const loaded = useApi(apiUrl("/api/projects/{id}", { id }));
  if (loaded.error?.status === 404) return <ProjectNotFound />;
  return <Loaded from={loaded}>{(project) => <ProjectView project={project} />}</Loaded>;
}

export function ProjectNotFound() {
  return (
    <EmptyState icon={FolderX} title="Project not found" className="py-16">
      It was deleted, or you are not a member of it.
    </EmptyState>
  );
}
