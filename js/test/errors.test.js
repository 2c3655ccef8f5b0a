import assert from "node:assert/strict";
import { test } from "node:test";
import { FrustaError, load } from "frusta";
import { makeCamera, scatter, size } from "./scene.js";

const [frusta, other] = [await load(), await load()];
const { matrix } = makeCamera();
const projector = frusta.projector(matrix.elements, size);
const points = frusta.points(scatter(300));
const floats = (length) => new Float32Array(length);

for (const [cause, call] of [
  [/typed array such as Float32Array, not Array/, () => frusta.points([1, 2, 3])],
  [/ends in the middle of one of the points/, () => frusta.points(floats(7))],
  [/ends in the middle of one of the boxes/, () => frusta.boxes(floats(9))],
  [/stride must be a whole number from 4/, () => frusta.spheres(floats(12), { stride: 3 })],
  [/offset leaves no room/, () => frusta.points(floats(6), { offset: 6 })],
  [/100 points, and the update has 2: for a part/, () => points.update(floats(6))],
  [/the update has 2 from 99 on/, () => points.update(floats(6), { first: 99 })],
  [/pass its elements/, () => frusta.projector(matrix, size)],
  [/16 numbers/, () => projector.withModel(undefined)],
  [/matrix is not finite/, () => frusta.projector(floats(16).fill(NaN), size)],
  [/viewport is empty/, () => frusta.projector(matrix.elements, { width: 0, height: 1 })],
  [/viewport is not finite/, () => frusta.projector(matrix.elements, { width: 1 })],
  [/clipSpace must be/, () => frusta.projector(matrix.elements, { ...size, clipSpace: "gl" })],
  [/result of frusta.points/, () => projector.projectVisible(floats(3))],
  [/sortByDepth takes/, () => projector.sortByDepth(points.bake())],
  [/cull takes/, () => projector.cull(points)],
  [/another call of load/, () => projector.project(other.points(floats(3)))],
  [/margin/, () => projector.projectVisible(points, { margin: NaN })],
  [/needs a Uint32Array/, () => projector.sortByDepth(points, { into: floats(100) })],
  [/into must have one of x, y/, () => projector.project(points, { into: {} })],
  [
    /one flat array/,
    () =>
      projector.selectInLasso(points, [
        [0, 0],
        [1, 1],
      ]),
  ],
  [/NaN/, () => projector.pickPoint(points, { x: 1 })],
  [/width must be a whole number/, () => frusta.pointImage(1.5, 1)],
  [/does not fit the viewport/, () => projector.drawPoints(points, frusta.pointImage(8, 8))],
]) {
  test(`refused: ${cause.source}`, () => {
    assert.throws(call, FrustaError);
    assert.throws(call, { code: "invalid-argument", message: cause });
  });
}

test("too little room in one array leaves them all unwritten", () => {
  const into = { x: floats(100), y: floats(1) };
  assert.throws(() => projector.projectVisible(points, { into }), /room for 1 of y/);
  assert.deepEqual(into.x, floats(100));
});
