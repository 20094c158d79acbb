/** Registers every element. */
import "./main.ts";
import "./estimate/estimate.ts";
import "./many/many.ts";
import "./stream/stream.ts";
