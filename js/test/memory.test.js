import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { load } from "frusta";
import { makeCamera, scatter, size } from "./scene.js";

const { elements } = makeCamera().matrix;
const positions = scatter(3 * 1000);

async function start() {
  const frusta = await load();
  return { frusta, points: frusta.points(positions), projector: frusta.projector(elements, size) };
}

test("results outlive later calls, the memory's growth and their cloud", async () => {
  const { frusta, points, projector } = await start();
  const results = [projector.projectVisible(points), projector.sortByDepth(points)];
  const copies = structuredClone(results);
  const before = frusta.memoryBytes;
  frusta.projector(elements, { width: 9, height: 9 }).projectVisible(frusta.points(scatter(3e6)));
  assert.ok(frusta.memoryBytes > before);
  assert.deepEqual(projector.projectVisible(points), copies[0]);
  points.free();
  assert.deepEqual(results, copies);
});

test("frames leak nothing, nor do calls that fail", async () => {
  const { frusta, points } = await start();
  const frame = () => {
    const projector = frusta.projector(elements, size);
    const spheres = frusta.spheres(positions.subarray(0, 40));
    projector.projectVisible(points);
    projector.selectInLasso(points, [0, 0, 9, 0, 0, 9]);
    projector.sortByDepth(spheres);
    projector.cull(spheres);
    assert.throws(() => projector.sortByDepth(spheres, { margin: -1 }));
    spheres.free();
    frusta.pointImage(8, 8)[Symbol.dispose]();
  };
  frame();
  const before = frusta.memoryBytes;
  for (let i = 0; i < 10000; i++) {
    frame();
  }
  assert.equal(frusta.memoryBytes, before);
});

test("what is forgotten is freed", async () => {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const { frusta } = await start();
  const megabyte = new Float32Array(3 * 87000);
  for (let i = 0; i < 40; i++) {
    frusta.points(megabyte);
    collectGarbage();
    await setTimeout(1);
  }
  assert.ok(frusta.memoryBytes < 20e6);
});

test("a use after free() throws", async () => {
  const { frusta, points, projector } = await start();
  const [baked, image] = [points.bake(), frusta.pointImage(8, 8)];
  for (const resource of [points, baked, image, points]) {
    resource.free();
  }
  for (const use of [
    () => projector.project(points),
    () => projector.sortByDepth(points),
    () => projector.pickPoint(baked, { x: 0, y: 0 }),
    () => projector.drawPoints(frusta.points(positions), image),
    () => points.update(positions),
    () => points.bake(),
    () => image.read(),
    () => image.clear(),
  ]) {
    assert.throws(use, { name: "FrustaError", code: "freed", message: /has been freed/ });
  }
});

test("running out of memory throws, and the library goes on", async () => {
  const { frusta, points, projector } = await start();
  const expected = projector.projectVisible(points);
  const outOfMemory = { code: "out-of-memory", message: /out of memory/ };
  assert.throws(() => frusta.pointImage(16384, 16384), outOfMemory);
  assert.throws(() => frusta.points(new Int8Array(6e8)), outOfMemory);
  assert.deepEqual(projector.projectVisible(points), expected);
});
