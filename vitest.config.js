import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("src", import.meta.url));
const PAGES = ["test/{browser,controls,kit-ui,picture,single-player,watching}.test.ts"];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^keelstone$/, replacement: `${source}/index.ts` },
      { find: /^keelstone\/([\w/]+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: "engine", include: ["test/**/*.test.ts"], exclude: PAGES, maxWorkers: "100%" },
      },
      // A page, its server and Chromium's software drawing fill two cores, so these come last and have the machine.
      // Their input races with frames on a real clock, so one that fails gets a second try.
      { extends: true, test: { name: "pages", include: PAGES, maxWorkers: 1, retry: 1, sequence: { groupOrder: 1 } } },
    ],
  },
});
