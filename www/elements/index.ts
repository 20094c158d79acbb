import "./loader/loader.ts";
import "./run/run.ts";
import "./automaton/automaton.ts";
