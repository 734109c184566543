const PRIME = 1_073_741_789n;

/** A map from sets of atoms. V8 hashes a bigint by its lowest 64 bits, which are zero in most wide sets. */
export class AtomsMap<T> {
  private readonly buckets = new Map<number, [bigint, T][]>();

  /** The value kept for `atoms`; `make` gives it the first time. */
  obtain(atoms: bigint, make: () => T): T {
    const hash = Number(atoms % PRIME);
    const bucket = this.buckets.get(hash) ?? [];
    for (const entry of bucket) if (entry[0] === atoms) return entry[1];
    const value = make();
    this.buckets.set(hash, [...bucket, [atoms, value]]);
    return value;
  }
}
