import { ImageUp } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { ErrorState, Notice, Skeleton } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";
import type { ProjectBrand as Brand } from "@/lib/contract/brand";
import { accentColor } from "@/lib/formats/colors";
import { BrandPreview } from "./brand-preview";

export function ProjectBrand({ projectId, canEdit }: { projectId: string; canEdit: boolean }) {
  const params = { id: projectId };
  const { data: saved, error, mutate } = useApi(apiUrl("/api/projects/{id}/brand", params));
  const [changes, setChanges] = useState<Partial<Pick<Brand, "color" | "footer">>>();
  const picker = useRef<HTMLInputElement>(null);
  const save = useAction(async () => {
    await mutate(await api("PATCH /api/projects/{id}/brand", { params, json: changes }));
    setChanges(undefined);
    toast.success("Saved. New documents will look like this.");
  });
  const logo = useAction(
    async (file?: File) => {
      await api(`${file ? "PUT" : "DELETE"} /api/projects/{id}/brand/logo`, { params, body: file });
      await mutate();
    },
    { inline: true },
  );

  if (!saved) return error ? <ErrorState error={error} onRetry={mutate} /> : <Skeleton className="h-60" />;
  const brand = { ...saved, ...changes };
  return (
    <div className="flex flex-wrap items-start gap-x-10 gap-y-6">
      <form action={() => save.run()} className="min-w-0 max-w-md flex-1 basis-64">
        <fieldset disabled={!canEdit} className="flex min-w-0 flex-col gap-4">
          <div className="flex flex-col gap-1.5">
            <span className="font-medium text-[0.8125rem]">Logo</span>
            <div className="flex gap-2">
              <Button busy={logo.busy} onClick={() => picker.current?.click()}>
                <ImageUp /> {saved.logoUrl ? "Replace logo" : "Add a logo"}
              </Button>
              {saved.logoUrl && (
                <Button variant="ghost" onClick={() => logo.run()}>
                  Remove logo
                </Button>
              )}
            </div>
            <p className="text-muted text-xs">PNG, JPEG, WebP or SVG, up to 10 MB. It stands on white paper.</p>
            {logo.error && <Notice tone="danger">{logo.error}</Notice>}
            <input
              ref={picker}
              type="file"
              accept="image/*"
              hidden
              onChange={({ target }) => {
                if (target.files?.[0]) logo.run(target.files[0]);
                target.value = "";
              }}
            />
          </div>
          <Field label="Colour" hint="For headings, tables and charts. A pale colour is darkened to stay readable.">
            <Input
              type="color"
              className="w-20 cursor-pointer p-1"
              value={brand.color ?? accentColor()}
              onChange={({ target }) => setChanges({ ...changes, color: target.value })}
            />
          </Field>
          <Field label="Footer" hint="At the foot of every page, beside its number.">
            <Input
              dir="auto"
              maxLength={200}
              value={brand.footer ?? ""}
              onChange={({ target }) => setChanges({ ...changes, footer: target.value || null })}
            />
          </Field>
          {canEdit && (
            <div className="flex gap-2">
              <Button type="submit" variant="primary" busy={save.busy} disabled={!changes}>
                Save style
              </Button>
              {brand.color && (
                <Button variant="ghost" onClick={() => setChanges({ ...changes, color: null })}>
                  Use the default colour
                </Button>
              )}
            </div>
          )}
        </fieldset>
      </form>
      <BrandPreview {...brand} />
    </div>
  );
}
