import { useEffect, useMemo, useState } from "react";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { IfcOutline } from "@/lib/contract/ifc";
import { useKeptCamera } from "../parts/use-kept-camera";
import { decodeRuns, encodeRuns, useFirstView, useKeepView } from "../parts/use-kept-view";
import type { ViewerProps } from "../viewer";
import type { ModelView } from "./model-view";
import { buildProductTree, type TreeNode } from "./product-tree";
import { type Axis, type Cut, firstCut } from "./section";

export type ModelState = ReturnType<typeof useModelState>;

const encodeCuts = (cuts: Cut[]) =>
  cuts.map(({ axis, level, flipped }) => `${flipped ? "-" : ""}${axis}${level}`).join() || undefined;

function decodeCuts(text = ""): Cut[] {
  const cuts = [...text.matchAll(/(?:^|,)(-?)([XYZ])([^,]+)/g)].map(([, flip, axis, level]) => ({
    axis: axis as Axis,
    level: Number(level),
    flipped: flip === "-",
  }));
  return [...new Map(cuts.filter(({ level }) => Number.isFinite(level)).map((cut) => [cut.axis, cut])).values()];
}

/** What is hidden, selected, cut and compared, and from where, kept in step with the picture and the address. */
export function useModelState(props: ViewerProps, view: ModelView, outline: IfcOutline) {
  const { products } = outline;
  const tree = useMemo(() => buildProductTree(outline, new Set(view.spaceIds)), [outline, view]);
  const hiddenAtFirst = useMemo(() => view.hiddenAtFirst(), [view]);
  const { isPublic } = useViewerHost();
  const first = useFirstView(props);
  const [hidden, setHiddenIds] = useState<ReadonlySet<number>>(() => {
    const places = first.hidden && decodeRuns(first.hidden, products.length);
    return places ? new Set(products.filter((_, at) => places.has(at)).map(({ id }) => id)) : hiddenAtFirst;
  });
  const [selection, setSelection] = useState<{ id?: number; showThrough: boolean }>(() => ({
    id: products.find(({ globalId }) => globalId === first.selected)?.id,
    showThrough: true,
  }));
  const [cuts, setCuts] = useState(() => decodeCuts(first.cuts));
  const [comparedId, setComparedId] = useState(
    !isPublic && /^[\da-f-]{36}$/.test(first.compare ?? "") ? first.compare : undefined,
  );
  const selected = tree.byId.get(selection.id);
  const extent = useMemo(() => view.extentWithout(hidden), [view, hidden]);

  const hiddenRuns = useMemo(
    () =>
      hidden === hiddenAtFirst ? undefined : encodeRuns(products.flatMap(({ id }, at) => (hidden.has(id) ? at : []))),
    [products, hidden, hiddenAtFirst],
  );

  useEffect(() => {
    const alignments = products.filter(({ type }) => type === "IfcAlignment");
    view.show(
      hidden,
      alignments.some(({ id }) => !hidden.has(id)),
    );
  }, [view, products, hidden]);
  useEffect(() => void (first.hidden && view.fit()), [view, first]);
  useEffect(() => void view.select(selected?.ids ?? [], selection), [view, selected, selection]);
  useEffect(() => view.cut(cuts), [view, cuts]);
  // After the fit above, which would undo a kept camera.
  const camera = useKeptCamera(view.stage, first.camera);
  useKeepView(props, {
    hidden: hiddenRuns,
    selected: selected?.product?.globalId,
    cuts: encodeCuts(cuts),
    compare: comparedId,
    camera,
  });

  /** A plane that would miss what is now visible moves into it. */
  function setHidden(ids: ReadonlySet<number>) {
    const left = view.extentWithout(ids);
    const misses = ({ axis, level }: Cut) => level <= left[axis].min || level >= left[axis].max;
    setHiddenIds(ids);
    if (cuts.some(misses))
      setCuts(cuts.map((cut) => (misses(cut) ? { ...cut, level: firstCut(cut.axis, left).level } : cut)));
  }

  const isHidden = ({ ids }: TreeNode) => ids.every((id) => hidden.has(id));
  return {
    tree,
    selected,
    select: (id?: number, { showThrough = false } = {}) => setSelection({ id, showThrough }),
    cuts,
    setCuts,
    extent,
    comparedId,
    setComparedId,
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
      setHidden(new Set(products.map(({ id }) => id).filter((id) => !kept.has(id))));
      view.fit({ ids });
    },
  };
}
