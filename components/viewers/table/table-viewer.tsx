import { Table2 } from "lucide-react";
import { useEffect, useMemo, useState } from "react";
import { cn } from "@/components/ui/cn";
import { EmptyState, LoadingState } from "@/components/ui/states";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import { formatCount } from "@/lib/client/format";
import { mainSheetOf, type Sheet } from "@/lib/contract/table";
import { PreviewCaption } from "../parts/scroll-region";
import { useView } from "../parts/use-fetched";
import type { ViewerProps } from "../viewer";
import { HiddenMark } from "./hidden-mark";
import { SheetNotes } from "./sheet-notes";
import { SheetView } from "./sheet-view";
import { type CitedRow, useCitedRow } from "./use-cited-row";
import { range, toShownRows } from "./use-rows";

const SAMPLED_ROWS = { preview: 5, full: 50 };
const PREVIEW_COLUMNS = 12;

export default function TableViewer(props: ViewerProps) {
  const sheets = useView<{ sheets: Sheet[] }>(props.source.viewUrl("table"), props.onError)?.sheets;
  const [chosen, setChosen] = useState<number>();
  const cited = useCitedRow(props.source, sheets?.length);
  useEffect(() => cited && setChosen(cited.sheet), [cited]);
  if (!sheets) return <LoadingState label="Reading the table…" />;

  const index = chosen ?? mainSheetOf(sheets);
  const sheet = sheets[index];
  const content = (
    <div key={index} className={cn("flex flex-col", props.mode === "full" && "h-full")}>
      {sheet && <SheetNotes sheet={sheet} onReading={props.onReading} />}
      <div className="min-h-0 flex-1">
        <OpenSheet {...props} sheets={sheets} sheetIndex={index} cited={cited?.sheet === index ? cited : undefined} />
      </div>
    </div>
  );
  if (props.mode === "preview" || sheets.length === 1) return content;
  return (
    <Tabs
      value={String(index)}
      onValueChange={(value) => setChosen(Number(value))}
      className="flex h-full flex-col bg-surface"
    >
      <TabList aria-label="Sheets" className="px-2">
        {sheets.map(({ name, hidden }, at) => (
          <Tab key={at} value={String(at)}>
            {name} {hidden && <HiddenMark />}
          </Tab>
        ))}
      </TabList>
      <TabPanel value={String(index)} tabIndex={-1} className="min-h-0 flex-1 outline-none">
        {content}
      </TabPanel>
    </Tabs>
  );
}

function OpenSheet({
  mode,
  source,
  onError,
  sheets,
  sheetIndex,
  cited,
}: ViewerProps & { sheets: Sheet[]; sheetIndex: number; cited?: CitedRow }) {
  const sheet = sheets[sheetIndex];
  const start = sheet?.dataStart ?? 0;
  const offsets = range(start, Math.min(sheet?.rows ?? 0, start + SAMPLED_ROWS[mode])).join(",");
  const page = useView(source.viewUrl("table-rows", { sheet: sheetIndex, offsets }), onError);
  const sample = useMemo(() => page && toShownRows(page), [page]);
  if (!sheet?.fields.length) return <EmptyState icon={Table2} title="This sheet is empty" />;
  if (!sample) return <LoadingState label="Reading the table…" />;
  if (mode === "full") return <SheetView {...{ source, onError, sheet, sheetIndex, sample, cited }} />;

  const fields = sheet.fields.slice(0, PREVIEW_COLUMNS);
  const cellClass = (type: string) => cn("max-w-56 truncate px-3.5 py-1.5", type === "number" && "text-right");
  const hidden = sheets.filter(({ hidden }) => hidden).length;
  const size = [formatCount(sheet.dataRows, "row"), formatCount(sheet.fields.length, "column")];
  return (
    <div className="overflow-hidden bg-surface">
      <table className="data-table text-[0.8125rem] tabular-nums">
        <thead className="bg-sunken">
          <tr>
            {fields.map(({ name, type }) => (
              <th key={name} className={cellClass(type)}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sample.map((row, at) => (
            <tr key={at} className={row.isHidden ? "text-muted italic" : undefined}>
              {fields.map(({ name, type }, index) => (
                <td key={name} className={cellClass(type)}>
                  {index === 0 && row.isHidden && <HiddenMark />} {row.texts[index]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <PreviewCaption>
        {[...size, ...(sheets.length > 1 ? [`${sheets.length} sheets${hidden ? `, ${hidden} hidden` : ""}`] : [])].join(
          " · ",
        )}
      </PreviewCaption>
    </div>
  );
}
