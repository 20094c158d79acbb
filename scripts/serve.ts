import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export interface Served {
  url: string;
  close(): void;
}

/** Serves the built site on a free loopback port, under a sub-path as GitHub Pages would. */
export async function serveSite(): Promise<Served> {
  const files = sirv("dist", { dev: true });
  const server = createServer(files);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = (): void => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/site/`, close };
}
