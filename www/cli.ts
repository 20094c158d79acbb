#!/usr/bin/env node
/** `npx setjoin [--port N]` serves the playground on loopback. */
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USUAL_PORT = 4173;

const { values } = parseArgs({ options: { port: { type: "string" } } });
const server = createServer(sirv(fileURLToPath(new URL("site", import.meta.url)), { dev: true }));

server.on("listening", () => {
  console.log(`setjoin is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
server.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EADDRINUSE" && !values.port) return server.listen(0, "127.0.0.1");
  console.error(`setjoin cannot serve: ${error.message}`);
  process.exit(1);
});
server.listen(Number(values.port ?? USUAL_PORT), "127.0.0.1");
