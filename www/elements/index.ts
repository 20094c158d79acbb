import "./estimate/estimate.ts";
import "./loader/loader.ts";
import "./many/many.ts";
import "./matrix/matrix.ts";
import "./run/run.ts";
import "./automaton/automaton.ts";
import "./stream/stream.ts";
import "./reduction/reduction.ts";
