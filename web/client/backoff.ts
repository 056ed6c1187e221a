/** Milliseconds to wait after so many failures in a row. Random, so that clients spread out. */
export function backoff(failures: number): number {
  return Math.min(15_000, 500 * 2 ** failures) * (0.5 + Math.random() / 2);
}
