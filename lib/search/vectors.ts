/** A vector as it is stored: its signs as a bit string, and its numbers scaled to signed bytes. */
export function packVector(numbers: number[]) {
  const largest = Math.max(...numbers.map(Math.abs)) || 1;
  const scaled = Int8Array.from(numbers, (number) => Math.round((number / largest) * 127));
  return { signs: numbers.map((number) => Number(number > 0)).join(""), vector: Buffer.from(scaled.buffer) };
}

/** The cosine of the angle between a vector and a stored one. */
export function similarity(numbers: number[], stored: Buffer) {
  let [product, squares, storedSquares] = [0, 0, 0];
  for (const [index, number] of numbers.entries()) {
    const other = stored.readInt8(index);
    product += number * other;
    squares += number * number;
    storedSquares += other * other;
  }
  return product / (Math.sqrt(squares * storedSquares) || 1);
}
