/** Seeded random small joins, over every predicate, protocol, coding and delivery, against the naive join. */
import { spawnSync } from "node:child_process";
import { type Bench, checkEqual, printTarget } from "../suite.ts";

export default async function random({ quick }: Bench): Promise<void> {
  const cases = quick ? 50_000 : 1_000_000;
  const test = [
    "test",
    "--profile",
    "quick",
    "-p",
    "setjoin",
    "--test",
    "joins",
    "--",
    "--ignored",
    "--nocapture",
  ];
  const { stdout } = spawnSync("cargo", test, {
    env: { ...process.env, CASES: String(cases) },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
  });
  const agreed = Number(stdout?.match(/(\d+) cases agree/)?.[1] ?? 0);
  checkEqual("every random case agrees with the naive join", agreed >= cases, true);
  printTarget(`no wrong answer in ${cases.toLocaleString("en-US")} cases`, agreed, agreed >= cases);
}
