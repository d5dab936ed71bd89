import { cn } from "@/components/ui/cn";
import type { Lineage, LineageNode } from "@/lib/contract/library";
import { ArtifactIcon } from "../artifact-icon";

const NODE_HEIGHT = 44;
const ROW_GAP = 28;
const COLUMN_GAP = 8;

export function describeMaker({ producerAgentId, origin }: Pick<LineageNode, "producerAgentId" | "origin">) {
  if (producerAgentId) return `Made by ${producerAgentId}`;
  return { uploaded: "Uploaded", generated: "Generated", external: "Registered" }[origin];
}

/** A row for each generation, oldest on top. Each node goes near its sources, so that few lines cross. */
function layOut({ nodes, edges }: Lineage, nodeWidthFor: (columns: number) => number) {
  const rows = [...Map.groupBy(nodes, (node) => node.generation)].sort(([a], [b]) => a - b).map(([, row]) => row);
  const columns = Math.max(...rows.map((row) => row.length));
  const nodeWidth = nodeWidthFor(columns);
  const step = nodeWidth + COLUMN_GAP;
  const places = new Map<string, { node: LineageNode; x: number; y: number }>();
  const pull = ({ id }: LineageNode) => {
    const xs = edges.filter((edge) => edge.to === id).flatMap((edge) => places.get(edge.from)?.x ?? []);
    return xs.reduce((sum, x) => sum + x, 0) / (xs.length || 1);
  };
  for (const [rowIndex, row] of rows.entries()) {
    for (const [index, node] of row.toSorted((a, b) => pull(a) - pull(b)).entries()) {
      const x = (index + (columns - row.length) / 2) * step;
      places.set(node.id, { node, x, y: rowIndex * (NODE_HEIGHT + ROW_GAP) });
    }
  }
  const size = { width: columns * step - COLUMN_GAP, height: rows.length * (NODE_HEIGHT + ROW_GAP) - ROW_GAP };
  return { places, nodeWidth, size };
}

type Props = { lineage: Lineage; nodeWidthFor(columns: number): number; onOpen(id: string): void };

export function LineageGraph({ lineage, nodeWidthFor, onOpen }: Props) {
  const { places, nodeWidth, size } = layOut(lineage, nodeWidthFor);
  const arrows = lineage.edges.map(({ from, to }) => {
    const [start, end] = [places.get(from), places.get(to)];
    if (!start || !end) return "";
    const [x1, y1, x2, y2] = [start.x + nodeWidth / 2, start.y + NODE_HEIGHT, end.x + nodeWidth / 2, end.y - 1];
    return `M${x1} ${y1}C${x1} ${y1 + 16} ${x2} ${y2 - 20} ${x2} ${y2 - 4}v4m-3-4 3 4 3-4`;
  });
  return (
    <div className="overflow-x-auto py-1">
      <div className="relative mx-auto" style={size}>
        <svg aria-hidden="true" {...size} className="absolute fill-none stroke-muted">
          <path d={arrows.join("")} />
        </svg>
        <ol aria-label="Lineage, from sources to results">
          {[...places.values()].map(({ node, x, y }) => {
            const note =
              node.state === "ready" ? (node.producerAgentId ?? describeMaker(node)) : `This file is ${node.state}`;
            return (
              <li key={node.id} className="absolute" style={{ left: x, top: y, width: nodeWidth, height: NODE_HEIGHT }}>
                <button
                  type="button"
                  title={`${node.fileName}\n${describeMaker(node)}`}
                  aria-current={node.generation === 0}
                  disabled={node.state !== "ready"}
                  onClick={() => onOpen(node.id)}
                  className={cn(
                    "card flex size-full items-center gap-2 rounded-lg px-2 text-left text-xs -outline-offset-2",
                    "enabled:hover:bg-hover disabled:border-dashed aria-[current=true]:border-accent aria-[current=true]:bg-accent-soft",
                  )}
                >
                  {nodeWidth > 160 && <ArtifactIcon artifact={node} className="size-7" />}
                  <span className="min-w-0 *:block *:truncate">
                    <span className="font-medium">
                      {node.version > 1 && `v${node.version} · `}
                      {node.fileName}
                    </span>
                    <span className="text-[0.6875rem] text-muted">{note}</span>
                  </span>
                </button>
              </li>
            );
          })}
        </ol>
      </div>
    </div>
  );
}
