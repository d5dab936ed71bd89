import { ChartLine, Funnel, Info, Sigma } from "lucide-react";
import { useState } from "react";
import { SearchInput } from "@/components/ui/input";
import { Spinner } from "@/components/ui/spinner";
import { Notice } from "@/components/ui/states";
import { errorMessage } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useDebounced } from "@/lib/client/use-debounced";
import type { RowQuery, Sheet } from "@/lib/contract/table";
import { Toolbar, ToolbarButton, ToolbarStatus } from "../parts/toolbar";
import { useFetched } from "../parts/use-fetched";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { Grid } from "./grid";
import { SheetDetails } from "./sheet-details";
import { TablePlot } from "./table-plot";
import { TableQuery } from "./table-query";
import type { CitedRow } from "./use-cited-row";
import type { ShownRow } from "./use-rows";

type Props = Pick<ViewerProps, "source" | "onError"> & {
  sheet: Sheet;
  sheetIndex: number;
  sample: ShownRow[];
  cited?: CitedRow;
};

const readOrder = async (response: Response) => new Uint32Array(await response.arrayBuffer());

export function SheetView(props: Props) {
  const { source, sheet, sheetIndex } = props;
  const [query, setQuery] = useState<RowQuery>({});
  const [shows, setShows] = useState({ filters: false, details: false });
  const [footer, setFooter] = useState<"plot" | "query">();
  const footerProps = (part: typeof footer) => ({
    "aria-pressed": footer === part,
    onClick: () => setFooter(footer === part ? undefined : part),
  });
  const toggle = (part: keyof typeof shows) => setShows({ ...shows, [part]: !shows[part] });

  const { sort, search, filters = {} } = useDebounced(query, 250);
  const activeFilters = Object.entries(filters).filter(([, filter]) => filter.trim());
  const selection = {
    sheet: sheetIndex,
    search: search?.trim(),
    filters: activeFilters.length > 0 ? JSON.stringify(Object.fromEntries(activeFilters)) : undefined,
  };
  const isFiltered = Boolean(selection.search || selection.filters);
  const orderUrl = source.viewUrl("table-order", { ...selection, sort: sort?.column, descending: sort?.descending });
  const order = useFetched(sort || isFiltered ? orderUrl : undefined, readOrder);
  const matching = isFiltered && order.value ? `${order.value.length.toLocaleString("en")} of ` : "";

  function toggleFilters() {
    if (shows.filters) setQuery({ ...query, filters: {} });
    toggle("filters");
  }

  const toolbar = (
    <Toolbar label="Table tools">
      <SearchInput
        label="Search rows"
        className="mr-1 h-7 w-36"
        value={query.search ?? ""}
        onChange={(event) => setQuery({ ...query, search: event.target.value })}
      />
      <ToolbarButton icon={Funnel} label="Filter columns" aria-pressed={shows.filters} onClick={toggleFilters} />
      <ToolbarStatus>{matching + formatCount(sheet.dataRows, "row")}</ToolbarStatus>
      {order.isLoading && <Spinner className="mr-1 size-3.5 text-muted" />}
      <ToolbarButton icon={Sigma} label="Group and query" {...footerProps("query")} />
      {sheet.fields.some(({ type }) => type === "number") && (
        <ToolbarButton icon={ChartLine} label="Plot" {...footerProps("plot")} />
      )}
      <ToolbarButton icon={Info} label="Statistics" aria-pressed={shows.details} onClick={() => toggle("details")} />
    </Toolbar>
  );
  const plot = <TablePlot sheet={sheet} plotUrl={(axes) => source.viewUrl("table-plot", { ...selection, ...axes })} />;
  const queryUrl = (sql: string) => source.viewUrl("table-query", { ...selection, sql });

  return (
    <ViewerLayout
      toolbar={toolbar}
      panel={shows.details && <SheetDetails {...props} isFiltered={isFiltered} />}
      footer={footer === "query" ? <TableQuery {...{ sheet, isFiltered, queryUrl }} /> : footer && plot}
    >
      <Grid {...props} order={order.value} query={query} onQuery={setQuery} showsFilters={shows.filters} />
      {order.error !== undefined && (
        <Notice tone="danger" className="absolute inset-x-3 bottom-3">
          {errorMessage(order.error)}
        </Notice>
      )}
    </ViewerLayout>
  );
}
