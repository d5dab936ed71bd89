import { FileDown } from "lucide-react";
import { toast } from "sonner";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { downloadFile } from "@/components/viewers/parts/export-file";
import { api, apiUrl, request } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { useAction } from "@/lib/client/use-action";
import { useAccount } from "@/lib/client/use-api";
import type { MessageActionProps } from "../extensions";

const localPaper = () => (/-(US|CA|MX|PH|CL|CO|VE)\b/.test(navigator.language) ? "letter" : "a4");

export default function SaveMessageMenu({ message, conversationId }: MessageActionProps) {
  const account = useAccount();
  const save = useAction(async (format: "pdf" | "docx") => {
    const { artifacts, warning } = await api("POST /api/conversations/{id}/messages/{messageId}/document", {
      params: { id: conversationId, messageId: message.id },
      json: { format, paper: localPaper() },
    });
    for (const { id, fileName } of artifacts) {
      downloadFile(new File([await (await request(apiUrl("/api/artifacts/{id}", { id }))).blob()], fileName));
      toast[warning ? "warning" : "success"](`Saved ${fileName}`, { description: warning });
    }
    await refreshArtifacts();
  });

  if (!account?.artifactsEnabled) return null;
  const trigger = (
    <IconButton size="sm" label="Save as a document" busy={save.busy}>
      {!save.busy && <FileDown className="size-3.5" />}
    </IconButton>
  );
  return (
    <Menu align="start" trigger={trigger}>
      <MenuItem onSelect={() => save.run("pdf")}>Save as PDF</MenuItem>
      <MenuItem onSelect={() => save.run("docx")}>Save as Word (DOCX)</MenuItem>
    </Menu>
  );
}
