import { useDeferredValue, useMemo, useState } from "react";
import { SearchInput } from "@/components/ui/input";
import { Tab, TabList, TabPanel, Tabs } from "@/components/ui/tabs";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { IfcSummary } from "@/lib/contract/ifc";
import { Panel } from "../parts/panel";
import { ChangeList, type Comparison } from "./change-list";
import { searchProducts, type TreeNode } from "./product-tree";
import { ElementProperties, ModelProperties } from "./properties";
import { TreeList } from "./tree-list";
import type { ModelState } from "./use-model-state";

const holdsPlaces = ({ children }: TreeNode) =>
  children[0]?.product?.isSpatial === true && children[0].product.type !== "IfcSpace";
const never = () => false;
const always = () => true;
const listPanel = "flex min-h-0 flex-1 flex-col -outline-offset-2 data-[state=inactive]:hidden";

type Props = {
  state: ModelState;
  comparison?: Comparison;
  summary: IfcSummary;
  source: ViewerSource;
  tab: string;
  onTabChange(tab: string): void;
};

export function ModelPanel({ state, comparison, summary, source, tab, onTabChange }: Props) {
  const [query, setQuery] = useState("");
  const search = useDeferredValue(query.trim());
  const matches = useMemo(() => (search ? searchProducts(state.tree, search) : undefined), [state.tree, search]);
  const selectedId = state.selected?.product?.id;

  const list = (nodes: TreeNode[], startsOpen: (node: TreeNode) => boolean) => (
    <>
      <SearchInput
        label="Search elements"
        className="m-2 h-8 shrink-0"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {matches?.length === 0 && (
        <p role="status" className="px-3 py-2 text-muted">
          Nothing matches.
        </p>
      )}
      {matches ? (
        <TreeList key="matches" nodes={matches} state={state} startsOpen={always} />
      ) : (
        <TreeList nodes={nodes} state={state} startsOpen={startsOpen} />
      )}
    </>
  );

  return (
    <Panel label="Model">
      <Tabs value={tab} onValueChange={onTabChange} className="flex min-h-0 flex-1 flex-col">
        <TabList className={comparison ? "gap-0 px-1.5 *:px-1.5" : "px-1.5"}>
          <Tab value="structure">Structure</Tab>
          <Tab value="types">Types</Tab>
          <Tab value="properties">Properties</Tab>
          {comparison && <Tab value="changes">Changes</Tab>}
        </TabList>
        {/* Kept mounted, so that a look at the properties does not fold the tree. */}
        <TabPanel forceMount value="structure" className={listPanel}>
          {list(state.tree.structure, holdsPlaces)}
        </TabPanel>
        <TabPanel forceMount value="types" className={listPanel}>
          {list(state.tree.types, never)}
        </TabPanel>
        <TabPanel value="properties" className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
          {selectedId === undefined ? (
            <ModelProperties summary={summary} />
          ) : (
            <ElementProperties url={source.viewUrl("ifc-element", { stepId: selectedId })} />
          )}
        </TabPanel>
        {comparison && (
          <TabPanel value="changes" className="min-h-0 flex-1 overflow-y-auto -outline-offset-2">
            <ChangeList {...comparison} onSelect={(id) => state.select(id, { showThrough: true })} />
          </TabPanel>
        )}
      </Tabs>
    </Panel>
  );
}
