import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["www/tests/{api,hosts}/*.test.ts"],
    fileParallelism: false,
    testTimeout: 120_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
