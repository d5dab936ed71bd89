import type { IfcOutline, IfcOutlineProduct } from "@/lib/contract/ifc";

/** A product, or a group of products of one type. */
export type TreeNode = {
  key: string;
  label: string;
  product?: IfcOutlineProduct;
  children: TreeNode[];
  /** What hiding or isolating it acts on. */
  ids: number[];
};

export type ProductTree = ReturnType<typeof buildProductTree>;

const byLabel = new Intl.Collator(undefined, { numeric: true }).compare;

const nameOf = ({ name, type }: IfcOutlineProduct) => name?.trim() || type;

/** `spaceIds` are left out of whatever contains them, so that showing a storey does not fill it with its rooms. */
export function buildProductTree({ products, summary }: IfcOutline, spaceIds: ReadonlySet<number>) {
  const known = new Set(products.map(({ id }) => id));
  const childrenOf = Map.groupBy(products, ({ parentId }) =>
    parentId !== null && known.has(parentId) ? parentId : null,
  );
  const storeyRanks = new Map(summary.storeys.map(({ globalId }, rank) => [globalId, rank]));
  const rankOf = ({ product }: TreeNode) => storeyRanks.get(product?.globalId ?? "") ?? -1;
  const nodes = new Map<number, TreeNode>();

  function nodeOf(product: IfcOutlineProduct): TreeNode {
    const parts = (childrenOf.get(product.id) ?? []).map(nodeOf);
    const inside = parts.flatMap(({ ids }) => ids).filter((id) => !spaceIds.has(id));
    const key = String(product.id);
    const node = {
      key,
      label: nameOf(product),
      product,
      ids: [product.id, ...inside],
      children: arrange(parts, key, product.isSpatial),
    };
    nodes.set(product.id, node);
    return node;
  }

  /** Places first, with storeys from the lowest up; then the things that stand in a place, by type. */
  function arrange(parts: TreeNode[], key: string, inPlace: boolean): TreeNode[] {
    const sorted = parts.toSorted((a, b) => rankOf(a) - rankOf(b) || byLabel(a.label, b.label));
    if (!inPlace) return sorted;
    const isPlace = ({ product }: TreeNode) => product?.isSpatial && !spaceIds.has(product.id);
    return [
      ...sorted.filter(isPlace),
      ...groupByType(
        sorted.filter((node) => !isPlace(node)),
        key,
      ),
    ];
  }

  const structure = arrange((childrenOf.get(null) ?? []).map(nodeOf), "root", true);
  // Outside the structure, a place stands for its own shape and not for all that is in it.
  const flat = [...nodes.values()]
    .map((node) => ({ ...node, children: [], ids: node.product?.isSpatial ? node.ids.slice(0, 1) : node.ids }))
    .sort((a, b) => byLabel(a.label, b.label));
  return { structure, types: groupByType(flat, "types"), byId: new Map(flat.map((node) => [node.ids[0], node])) };
}

/** The products whose name, type and GlobalId hold every word of `query`, as one group. */
export function searchProducts({ byId }: ProductTree, query: string): TreeNode[] {
  const words = query.toLowerCase().split(/\s+/);
  const matches = [...byId.values()].filter(({ label, product }) => {
    const text = `${label} ${product?.type} ${product?.globalId}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  return matches.length > 0 ? [groupOf("matches", "Matches", matches)] : [];
}

function groupByType(members: TreeNode[], parentKey: string): TreeNode[] {
  return [...Map.groupBy(members, ({ product }) => product?.type ?? "")]
    .map(([type, children]) => groupOf(`${parentKey}/${type}`, type, children))
    .sort((a, b) => byLabel(a.label, b.label));
}

function groupOf(key: string, label: string, children: TreeNode[]): TreeNode {
  return { key, label, children, ids: children.flatMap(({ product, ids }) => (product?.isSpatial ? product.id : ids)) };
}
