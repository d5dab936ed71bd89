import type { ProjectBrand } from "@/lib/contract/brand";
import { accentColor, lighten } from "@/lib/formats/colors";

const line = "h-1 rounded-full bg-neutral-200";

/** A sketch of a document's first page. Paper is white in either theme. */
export function BrandPreview({ color, footer, logoUrl }: ProjectBrand) {
  const accent = accentColor(color);
  return (
    <div
      role="img"
      aria-label="Preview of a page"
      className="flex aspect-[210/297] w-44 shrink-0 flex-col gap-1.5 rounded-sm border border-line-strong bg-white p-4 shadow-sm"
    >
      {logoUrl && <img src={logoUrl} alt="" className="mb-1 h-5 max-w-20 self-start object-contain object-left" />}
      <p className="border-b pb-1 font-semibold text-xs" style={{ color: accent, borderColor: accent }}>
        Quarterly report
      </p>
      <div className={line} />
      <div className={line} />
      <div className={`${line} w-2/3`} />
      <div className="mt-2">
        <div className="h-2.5" style={{ background: accent }} />
        <div className="mt-2.5 h-2.5" style={{ background: lighten(accent, 0.92) }} />
        <div className="mt-2.5 h-2.5" style={{ background: lighten(accent, 0.92) }} />
      </div>
      <p className="mt-auto flex gap-2 text-[0.4375rem] text-neutral-600">
        <span dir="auto" className="flex-1 truncate">
          {footer}
        </span>
        1
      </p>
    </div>
  );
}
