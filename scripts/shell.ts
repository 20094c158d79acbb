import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** Tools that setjoin installs live here, outside the checkout. */
export const cache: string = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "setjoin");

/** Runs a command in view, and throws if it fails. */
export function run(command: string, args: string[], options: SpawnSyncOptions = {}): void {
  if (!attempt(command, args, options)) throw new Error(`failed: ${command} ${args.join(" ")}`);
}

/** Runs a command in view, and says whether it worked. */
export function attempt(command: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  return spawnSync(command, args, { stdio: "inherit", ...options }).status === 0;
}

/** What a command prints, or "" if it fails. */
export function printed(command: string, args: string[]): string {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : "";
}

/** The path of the first of these programs that is on PATH. */
export function which(...programs: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return programs.flatMap((program) => folders.map((folder) => join(folder, program))).find(existsSync);
}

export function prependToPath(folder: string): void {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}
