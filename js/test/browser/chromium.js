import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const patience = 300_000; // The machine may be busy with builds.

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  timeout: patience,
});
after(() => browser.close());

/** Runs `use` on the page at `url`, which must report no error. */
export async function visit(url, options, use) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(patience);
  const errors = [];
  page.on("pageerror", (error) => {
    errors.push(error);
    void page.close(); // Ends any wait.
  });
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/** Waits until the element's text matches, and gives it. */
export function textOf(page, id, pattern) {
  return page.locator(`#${id}`, { hasText: pattern }).textContent();
}
