import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { textOf, visit } from "./chromium.js";

const { FRUSTA_ROOT, FRUSTA_SCREENSHOTS } = process.env;
const server = spawn(`${FRUSTA_ROOT}/scripts/viewer`, ["18080"], {
  stdio: ["ignore", "pipe", "inherit"],
});
after(() => server.kill());

async function addressOfServer() {
  for await (const line of createInterface(server.stdout)) {
    const [address] = /http:\/\/(localhost|127\.0\.0\.1):\d+/.exec(line) ?? [];
    if (address) {
      return address;
    }
  }
  throw new Error("scripts/viewer served nothing");
}
const url = await addressOfServer();

/** After any frame that is due: how many pixels are drawn, how many are pink, and their sum. */
function survey(page) {
  return page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const canvas = document.querySelector("canvas");
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const found = {
      width,
      height,
      fine: width >= innerWidth * devicePixelRatio,
      drawn: 0,
      pink: 0,
      sum: 0,
    };
    for (let i = 0; i < data.length; i += 4) {
      found.drawn += data[i + 3] / 255;
      found.pink += data[i] > data[i + 1] + 50;
      found.sum += data[i];
    }
    return found;
  });
}

/** Waits for a picture at rest that passes `accept`, and gives its survey. */
async function pictureWhere(page, accept) {
  let found;
  for (let tries = 0; tries < 600; tries++) {
    found = await survey(page);
    if (found.fine && accept(found)) {
      return found;
    }
  }
  assert.fail(`${accept} never held; last: ${JSON.stringify(found)}`);
}

async function assertPicked(page, x, y) {
  await textOf(page, "picked", /^#\d+/);
  const marker = await page.locator("#marker").boundingBox();
  assert.ok(Math.hypot(marker.x + marker.width / 2 - x, marker.y + marker.height / 2 - y) < 4);
}

test("the viewer, with a mouse", () =>
  visit(url, { viewport: { width: 960, height: 540 } }, async (page) => {
    const { mouse } = page;
    async function drag(first, ...rest) {
      await mouse.move(...first);
      await mouse.down();
      for (const place of rest) {
        await mouse.move(...place);
      }
      await mouse.up();
    }

    await textOf(page, "status", /^\d,\d{3},\d{3} points/);
    await textOf(page, "frame", /\d ms/);
    const first = await pictureWhere(page, ({ drawn }) => drawn > 100_000);
    assert.equal(first.pink, 0);

    await drag([480, 300], [520, 295]);
    const turned = await pictureWhere(page, ({ sum }) => sum !== first.sum);

    await page.getByText("Lasso").click();
    await drag([560, 290], [640, 270], [720, 310], [700, 380], [620, 400], [570, 360]);
    await textOf(page, "selected", /\d points/);
    await pictureWhere(
      page,
      ({ pink, drawn }) => pink > 5000 && pink < 18_000 && drawn === turned.drawn,
    );

    await mouse.move(900, 20);
    await textOf(page, "picked", /none/);
    await mouse.move(400, 280);
    await assertPicked(page, 400, 280);
    await page.screenshot({ path: `${FRUSTA_SCREENSHOTS}/mouse.png` });

    await mouse.wheel(0, -600);
    await pictureWhere(page, ({ drawn }) => drawn > 1.2 * turned.drawn);
    await page.screenshot({ path: `${FRUSTA_SCREENSHOTS}/zoomed.png` });

    await page.getByText("Clear").click();
    await pictureWhere(page, ({ pink }) => pink === 0);
    await page.setViewportSize({ width: 500, height: 640 });
    await pictureWhere(
      page,
      ({ width, height, drawn }) => width === 500 && height === 640 && drawn > 0,
    );
  }));

const phone = {
  viewport: { width: 390, height: 700 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

test("the viewer, by touch", () =>
  visit(url, phone, async (page) => {
    const session = await page.context().newCDPSession(page);
    /** Each step has x and y for each finger. */
    async function touch(...steps) {
      for (const [i, fingers] of steps.entries()) {
        await session.send("Input.dispatchTouchEvent", {
          type: i === 0 ? "touchStart" : "touchMove",
          touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
        });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }

    await textOf(page, "frame", /\d ms/);
    const first = await pictureWhere(page, ({ drawn, width }) => drawn > 50_000 && width > 700);
    await touch([[150, 360]]);
    await assertPicked(page, 150, 360);

    await touch([[200, 350]], [[240, 370]], [[260, 390]]);
    const turned = await pictureWhere(page, ({ sum }) => sum !== first.sum);
    await touch(
      [
        [150, 350],
        [250, 350],
      ],
      [
        [130, 350],
        [270, 350],
      ],
      [
        [110, 350],
        [290, 350],
      ],
    );
    await pictureWhere(page, ({ drawn }) => drawn > 1.5 * turned.drawn);

    await page.getByText("Lasso").tap();
    await page.locator("#lasso:checked").waitFor({ state: "attached" });
    await touch([[200, 330]], [[320, 340]], [[310, 450]], [[210, 440]]);
    await pictureWhere(page, ({ pink }) => pink > 5000);
    await page.screenshot({ path: `${FRUSTA_SCREENSHOTS}/touch.png` });
  }));
