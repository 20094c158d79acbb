/** What the page says about each built-in automaton. */
export interface Entry {
  title: string;
  summary: string;
  /** The attribute that holds its dial, that dial's label, and the end of its slider. */
  dial?: [name: "heads" | "indices" | "bits" | "band", label: string, max: number];
}

export const CATALOGUE: Record<string, Entry> = {
  subset: {
    title: "Remember S (Prop. 4.1)",
    summary: "It stores every symbol of S in its state, then looks up those of T. Always right.",
  },
  sweep: {
    title: "√n heads (Prop. 4.2)",
    summary: "It spreads √n heads over S. After each of their steps, a fresh head sweeps T. Always right.",
  },
  "few-heads": {
    title: "Too few heads",
    summary: "It sweeps as in Proposition 4.2, but with fewer than √n heads it cannot reach all of S.",
    dial: ["heads", "Heads on each stream", 8],
  },
  "short-memory": {
    title: "A truncated memory",
    summary: "It stores the symbols of S, but has room only for the first few indices.",
    dial: ["indices", "Indices remembered", 16],
  },
  fingerprint: {
    title: "A short fingerprint",
    summary: "It accepts if S has the same hash as T with its letters swapped. It can err both ways.",
    dial: ["bits", "Bits of fingerprint", 16],
  },
  bloom: {
    title: "A Bloom filter",
    summary: "It hashes S into a few bits and looks up T. It misses no match, but sees false ones.",
    dial: ["bits", "Bits in the filter", 32],
  },
  "both-ends": {
    title: "From both ends",
    summary: "Forward heads (solid) and backward heads (hollow) cross both streams together.",
    dial: ["band", "Heads in each direction", 4],
  },
};
