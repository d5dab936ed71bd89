type Span = { id: number; name: string; first: number; count: number };

function indexIn(sorted: Float64Array, key: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]! < key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Each key once, in rising order, and where the keys of each list went. */
export function mergeKeys(lists: ArrayLike<number>[]) {
  const all = new Float64Array(lists.reduce((sum, list) => sum + list.length, 0));
  lists.reduce((start, list) => {
    all.set(list, start);
    return start + list.length;
  }, 0);
  const keys = all.sort().filter((key, at) => key !== all[at - 1]);
  return { keys, places: lists.map((list) => Int32Array.from(list, (key) => indexIn(keys, key))) };
}

/** Joins the blocks or sets that share an id. `targets` says where each entry of each piece went, through all spans. */
export function mergeSpans<Own extends Span>(
  byPiece: Own[][],
  keysOf: (span: Own, piece: number) => ArrayLike<number>,
) {
  const targets = byPiece.map((spans) => new Int32Array(spans.reduce((sum, { count }) => sum + count, 0)));
  const entries = byPiece.flatMap((spans, piece) => spans.map((span) => ({ span, piece })));
  let first = 0;
  const spans = [...Map.groupBy(entries, ({ span }) => span.id)].map(([id, parts]) => {
    const { keys, places } = mergeKeys(parts.map(({ span, piece }) => keysOf(span, piece)));
    for (const [at, { span, piece }] of parts.entries())
      targets[piece]!.set(
        places[at]!.map((place) => first + place),
        span.first,
      );
    first += keys.length;
    const name = parts.find(({ span }) => span.name)?.span.name ?? "";
    return { id, name, first: first - keys.length, count: keys.length, keys, parts };
  });
  return { spans, targets, total: first };
}
