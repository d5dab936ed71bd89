import { useEffect, useMemo, useState } from "react";
import type { IfcOutline } from "@/lib/contract/ifc";
import type { ModelView } from "./model-view";
import { buildProductTree, type TreeNode } from "./product-tree";
import type { Cut } from "./section";

export type ModelState = ReturnType<typeof useModelState>;

/** What is hidden, selected and cut, kept in step with the picture. */
export function useModelState(view: ModelView, outline: IfcOutline) {
  const tree = useMemo(() => buildProductTree(outline, new Set(view.spaceIds)), [outline, view]);
  const hiddenAtFirst = useMemo(() => view.hiddenAtFirst(), [view]);
  const [hidden, setHidden] = useState<ReadonlySet<number>>(hiddenAtFirst);
  const [selection, setSelection] = useState<{ id?: number; showThrough: boolean }>({ showThrough: false });
  const [cuts, setCuts] = useState<Cut[]>([]);
  const selected = tree.byId.get(selection.id);

  useEffect(() => {
    const alignments = outline.products.filter(({ type }) => type === "IfcAlignment");
    view.show(
      hidden,
      alignments.some(({ id }) => !hidden.has(id)),
    );
  }, [view, outline, hidden]);
  useEffect(() => void view.select(selected?.ids ?? [], selection), [view, selected, selection]);
  useEffect(() => view.cut(cuts), [view, cuts]);

  const isHidden = ({ ids }: TreeNode) => ids.every((id) => hidden.has(id));
  return {
    tree,
    selected,
    select: (id?: number, { showThrough = false } = {}) => setSelection({ id, showThrough }),
    cuts,
    setCuts,
    isHidden,
    isFiltered: hidden !== hiddenAtFirst,
    showAll: () => setHidden(hiddenAtFirst),
    toggle(node: TreeNode) {
      const next = new Set(hidden);
      const change = isHidden(node) ? "delete" : "add";
      for (const id of node.ids) next[change](id);
      setHidden(next);
    },
    isolate({ ids }: TreeNode) {
      const kept = new Set(ids);
      setHidden(new Set(outline.products.map(({ id }) => id).filter((id) => !kept.has(id))));
      view.fit({ ids });
    },
  };
}
