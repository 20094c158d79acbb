/** Registers the one element of the site's first page. */
import "./run/run.ts";
