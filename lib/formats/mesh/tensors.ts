/** Scalars of a symmetric tensor, from its components in the order xx, yy, zz, xy, yz, zx. */
type Invariant = (xx: number, yy: number, zz: number, xy: number, yz: number, zx: number) => number;

export const vonMises: Invariant = (xx, yy, zz, xy, yz, zx) =>
  Math.sqrt(((xx - yy) ** 2 + (yy - zz) ** 2 + (zz - xx) ** 2) / 2 + 3 * (xy ** 2 + yz ** 2 + zx ** 2));

/** An eigenvalue, by the Lode angle: rank 0 is the largest, 2 the smallest. */
export function principal(rank: 0 | 1 | 2): Invariant {
  return (xx, yy, zz, xy, yz, zx) => {
    const mean = (xx + yy + zz) / 3;
    const radius = vonMises(xx, yy, zz, xy, yz, zx) / 3;
    if (radius === 0) return mean;
    // The deviator, scaled so that its determinant neither overflows nor vanishes.
    const [a, b, c] = [(xx - mean) / radius, (yy - mean) / radius, (zz - mean) / radius];
    const [d, e, f] = [xy / radius, yz / radius, zx / radius];
    const determinant = a * b * c + 2 * d * e * f - a * e * e - b * f * f - c * d * d;
    const angle = Math.acos(Math.min(1, Math.max(-1, determinant / 2)));
    return mean + 2 * radius * Math.cos((angle - 2 * Math.PI * rank) / 3);
  };
}
