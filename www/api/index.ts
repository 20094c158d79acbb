export type {
  Coding,
  Csr,
  Deliver,
  Output,
  Predicate,
  ProtocolInfo,
  Shape,
  Workload,
} from "../generated/core.js";
export type { Control, Cost, Message, Progress, Seed } from "./common.ts";
export * from "./estimate.ts";
export * from "./join.ts";
export * from "./many.ts";
export * from "./matrix.ts";
export * from "./read.ts";
export type { NamedSets, Sets } from "./sides.ts";
export * from "./stream.ts";
export * from "./workload.ts";
