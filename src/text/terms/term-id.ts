/** Term ids are whole numbers below this. */
export const TERM_ID_RANGE = 2 ** 52;

/** A 52-bit hash, so that no dictionary is needed. Among ten million terms, the odds that any two collide are 1%. */
export function termId(key: string): number {
  let high = 0x811c9dc5;
  let low = key.length;
  for (let at = 0; at < key.length; at++) {
    const unit = key.charCodeAt(at);
    high = mix(high ^ unit, 0x85ebca6b);
    low = mix(low ^ unit, 0xc2b2ae35);
  }
  return (mix(high ^ low, 0x9e3779b1) >>> 12) * 2 ** 32 + (mix(low, 0x27d4eb2f) >>> 0);
}

function mix(value: number, oddFactor: number): number {
  const product = Math.imul(value, oddFactor);
  return product ^ (product >>> 15);
}
