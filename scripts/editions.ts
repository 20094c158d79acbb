/** The wasm is built three ways, because no one build is both fastest and a small download. */
export interface Edition {
  /** Where its wasm and bindings are kept. */
  folder: string;
  /** Features of the bindings crate. */
  features: string;
  /** Built for size and packed with LZMA, in place of for speed and with gzip. */
  compact: boolean;
  /** The module that registers its elements. */
  elements: string;
}

/** Everything, for the API, the site and setjoin-full.js. Its bindings give the source its types. */
export const FULL: Edition = {
  folder: "www/generated",
  features: "full",
  compact: false,
  elements: "www/elements/all.ts",
};

/** Joins alone, so that the site's first page opens quickly. */
export const PLAYGROUND: Edition = {
  folder: "www/generated/playground",
  features: "",
  compact: false,
  elements: "www/elements/playground.ts",
};

/** The six main elements, for setjoin.js. */
export const COMPACT: Edition = {
  folder: "www/generated/compact",
  features: "labs",
  compact: true,
  elements: "www/elements/main.ts",
};
