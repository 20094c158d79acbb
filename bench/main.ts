/** `npm run bench -- [data folder] [--only a,b] [--quick]` runs the files of bench/suites on the built package. */
import { existsSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { run } from "../scripts/shell.ts";
import type { Bench, Suite } from "./suite.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, quick: { type: "boolean" }, "skip-build": { type: "boolean" } },
});
const data = positionals[0] && resolve(process.env.INIT_CWD ?? ".", positionals[0]);
const suites = readdirSync("bench/suites").map((file) => file.replace(/\.ts$/, ""));
const chosen = values.only?.split(",") ?? suites;
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) throw new Error(`there is no suite "${unknown}"; the suites are ${suites.join(", ")}`);
if (data && !existsSync(data)) throw new Error(`there is no folder ${data}`);

if (!values["skip-build"]) run("npm", ["run", "build"]);
const bench: Bench = { api: await import(resolve("dist/node.js")), data, quick: values.quick ?? false };
console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
if (!data) console.log("No data folder was given, so the cases on real files are left out.");
for (const name of chosen) {
  console.log(`\n## ${name}`);
  const { default: suite }: { default: Suite } = await import(`./suites/${name}.ts`);
  await suite(bench);
}
