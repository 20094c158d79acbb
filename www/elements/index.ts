import "./loader/loader.ts";
import "./run/run.ts";
import "./automaton/automaton.ts";
import "./sweep/sweep.ts";
