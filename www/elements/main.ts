/** Registers the elements of setjoin.js. */
import "./automaton/automaton.ts";
import "./matrix/matrix.ts";
import "./reduction/reduction.ts";
import "./run/run.ts";
import "./sketch/sketch.ts";
import "./sweep/sweep.ts";
