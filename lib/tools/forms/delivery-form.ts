import type { z } from "zod";
import type { FieldForm, ToolForm } from "@/lib/contract/tool-form";
import { formatsOfViews } from "./formats-of-views";

/** Fields that any channel may have, and that need more than their description. */
const known: ToolForm["fields"] = {
  mediaArtifactIds: { label: "Pictures or a video", accepts: [...formatsOfViews("image"), "video"] },
  altTexts: { folded: true },
  linkArtifactId: { label: "File to link to", folded: true },
  madeWithAi: { label: "Made with AI", folded: true },
};

/** A channel's fields are few and worded for people already. The account is chosen by its name, if there is a choice. */
export function deliveryForm({ shape }: z.ZodObject, connections: { id: string; name: string }[]): ToolForm {
  const options = Object.fromEntries(connections.map(({ id, name }) => [id, name]));
  const connectionId: FieldForm =
    connections.length > 1 ? { label: "Account", options, required: true } : { control: "hidden" };
  // The name of the address that can stand in for the file says what the file must be.
  const accepts: FieldForm["accepts"] = shape.imageUrl
    ? formatsOfViews("image")
    : shape.videoUrl
      ? ["video"]
      : undefined;
  const fields = Object.entries(shape).map(([name, field]): [string, FieldForm] => [
    name,
    {
      hint: (field as z.ZodType).description?.replaceAll("`", ""),
      accepts: name === "artifactId" ? accepts : undefined,
      folded: shape.artifactId && name.endsWith("Url") ? true : undefined,
      ...known[name],
    },
  ]);
  return { fields: { connectionId, ...Object.fromEntries(fields) } };
}
