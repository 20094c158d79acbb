import "./loader/loader.ts";
import "./run/run.ts";
