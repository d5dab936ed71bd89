/** To three significant digits. */
export const median = (values) => Number(values.toSorted((a, b) => a - b)[values.length >> 1].toPrecision(3));

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}
