import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronRight, Eye, EyeOff, Focus } from "lucide-react";
import { useMemo, useRef, useState } from "react";
import { cn } from "@/components/ui/cn";
import type { TreeNode } from "./product-tree";
import type { ModelState } from "./use-model-state";

const ROW_PIXELS = 28;
const INDENT_PIXELS = 10;
const rowButton = "grid h-7 w-6 shrink-0 place-items-center rounded-md text-muted -outline-offset-2 hover:text-ink";

type Props = {
  nodes: TreeNode[];
  state: ModelState;
  /** Which nodes are open until the person says otherwise. */
  startsOpen(node: TreeNode): boolean;
};

export function TreeList({ nodes, state, startsOpen }: Props) {
  const [opened, setOpened] = useState<Record<string, boolean>>({});
  const rows = useMemo(() => {
    const flatten = (siblings: TreeNode[], depth: number): { node: TreeNode; depth: number; open: boolean }[] =>
      siblings.flatMap((node) => {
        const open = opened[node.key] ?? startsOpen(node);
        return [{ node, depth, open }, ...(open ? flatten(node.children, depth + 1) : [])];
      });
    return flatten(nodes, 0);
  }, [nodes, opened, startsOpen]);

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 8,
  });

  return (
    <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto px-1.5 pb-1.5">
      <ul className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const { node, depth, open } = row;
          return (
            <li
              key={node.key}
              className="absolute inset-x-0"
              style={{ top: start, paddingLeft: depth * INDENT_PIXELS }}
            >
              <TreeRow
                node={node}
                state={state}
                open={open}
                onToggle={() => setOpened({ ...opened, [node.key]: !open })}
              />
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function TreeRow({
  node,
  state,
  open,
  onToggle,
}: {
  node: TreeNode;
  state: ModelState;
  open: boolean;
  onToggle(): void;
}) {
  const { label, product, children } = node;
  const hidden = state.isHidden(node);
  const selected = product !== undefined && product === state.selected?.product;
  const VisibilityIcon = hidden ? EyeOff : Eye;
  return (
    <div className={cn("group flex h-7 items-center rounded-md", selected ? "bg-accent-soft" : "hover:bg-hover")}>
      <button
        type="button"
        aria-label={`Contents of ${label}`}
        aria-expanded={open}
        className={cn(rowButton, children.length === 0 && "invisible")}
        onClick={onToggle}
      >
        <ChevronRight className={cn("size-3.5", open && "rotate-90")} />
      </button>
      <button
        type="button"
        title={product && `${label} (${product.type})`}
        aria-current={selected || undefined}
        className={cn(
          "flex h-7 min-w-0 flex-1 items-center gap-1.5 text-left -outline-offset-2",
          hidden && "text-muted",
        )}
        onClick={product ? () => state.select(product.id, { showThrough: true }) : onToggle}
      >
        <span className="truncate">{label}</span>
        {!product && <span className="text-muted text-xs tabular-nums">{children.length}</span>}
      </button>
      <button
        type="button"
        aria-label={`Isolate ${label}`}
        title="Isolate"
        className={cn(rowButton, "pointer-fine:opacity-0 group-focus-within:opacity-100 group-hover:opacity-100")}
        onClick={() => state.isolate(node)}
      >
        <Focus className="size-3.5" />
      </button>
      <button
        type="button"
        aria-label={`${hidden ? "Show" : "Hide"} ${label}`}
        title={hidden ? "Show" : "Hide"}
        className={rowButton}
        onClick={() => state.toggle(node)}
      >
        <VisibilityIcon className="size-3.5" />
      </button>
    </div>
  );
}
