import "./run/run.ts";
