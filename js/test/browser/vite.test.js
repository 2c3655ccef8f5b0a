import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build, createServer, preview } from "vite";
import { textOf, visit } from "./chromium.js";

const address = { host: "127.0.0.1", port: 0 };
const root = fileURLToPath(new URL("../app", import.meta.url));
const config = { root, logLevel: "warn", server: address, preview: address };

async function check(server) {
  try {
    await visit(server.resolvedUrls.local[0], {}, async (page) => {
      assert.equal(await textOf(page, "page", /./), "320,240");
      assert.equal(await textOf(page, "worker", /./), "320,240");
    });
  } finally {
    await server.close();
  }
}

test("a page and its worker, from Vite's development server", async () => {
  await check(await (await createServer(config)).listen());
});

test("a page and its worker, built by Vite", async () => {
  await build(config);
  await check(await preview(config));
});
