import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["www/tests/api/*.test.ts"],
    testTimeout: 120_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
