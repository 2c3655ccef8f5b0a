import assert from "node:assert/strict";
import { test } from "node:test";
import { FrustaError, load } from "frusta";
import { makeCamera, scatter, size } from "./scene.js";

const [frusta, other] = [await load(), await load()];
const { matrix } = makeCamera();
const projector = frusta.projector(matrix.elements, size);
const points = frusta.points(scatter(300));
const floats = (length) => new Float32Array(length);
const image = frusta.pointImage(size.width, size.height);
const transferred = floats(3);
structuredClone(transferred, { transfer: [transferred.buffer] });

for (const [cause, call] of [
  [/typed array such as Float32Array, not Array/, () => frusta.points([1, 2, 3])],
  [/ends in the middle of one of the points/, () => frusta.points(floats(7))],
  [/ends in the middle of one of the boxes/, () => frusta.boxes(floats(9))],
  [/middle of one of the spheres/, () => frusta.spheres(floats(16), { stride: 8, offset: 6 })],
  [/the array of points is detached/, () => frusta.points(transferred)],
  [/stride must be a whole number from 4/, () => frusta.spheres(floats(12), { stride: 3 })],
  [/offset leaves no room/, () => frusta.points(floats(6), { offset: 6 })],
  [/100 points, and the update has 2: for a part/, () => points.update(floats(6))],
  [/the update has 2 from 99 on/, () => points.update(floats(6), { first: 99 })],
  [/pass its elements/, () => frusta.projector(matrix, size)],
  [/16 numbers/, () => projector.withModel(undefined)],
  [/matrix is not finite/, () => frusta.projector(floats(16).fill(NaN), size)],
  [/viewport is empty/, () => frusta.projector(matrix.elements, { width: 0, height: 1 })],
  [/viewport is not finite/, () => frusta.projector(matrix.elements, { width: 1, height: NaN })],
  [/height must be a number, not undefined/, () => frusta.projector(matrix.elements, { width: 1 })],
  [/view must be an object with width, height/, () => frusta.projector(matrix.elements)],
  [/no "clipspace"/, () => frusta.projector(matrix.elements, { ...size, clipspace: "webgpu" })],
  [/no "itemSize", but only stride, offset/, () => frusta.points(floats(12), { itemSize: 4 })],
  [/layout must be an object/, () => frusta.points(floats(24), 8)],
  [/no "start"/, () => points.update(floats(300), { start: 1 })],
  [/no "backtofront"/, () => projector.sortByDepth(points, { backtofront: true })],
  [/options must be an object .* not Boolean/, () => projector.sortByDepth(points, true)],
  [/backToFront must be a boolean/, () => projector.sortByDepth(points, { backToFront: "no" })],
  [/not Uint32Array/, () => projector.cull(frusta.boxes(floats(6)), new Uint32Array(1))],
  [/no "x"/, () => projector.project(points, { x: floats(100) })],
  [/no "padding"/, () => projector.projectVisible(points, { padding: 1 })],
  [/no "indices"/, () => projector.projectVisible(points, { into: { indices: floats(100) } })],
  [/into must be an object/, () => projector.projectVisible(points, { into: null })],
  [/no "raduis"/, () => projector.pickPoint(points, { x: 1, y: 1, raduis: 9 })],
  [/cursor must be an object with x, y/, () => projector.pickPoint(points, 400, 300)],
  [/no "rule"/, () => projector.selectInLasso(points, [], { rule: "nonzero" })],
  [/lasso's corners/, () => projector.selectInLasso(points)],
  [/no "size"/, () => projector.drawPoints(points, image, { size: 2 })],
  [/pointsPerPixel must be/, () => projector.drawPoints(points, image, { pointsPerPixel: -1 })],
  [/no "index"/, () => image.read({ index: new Uint32Array(1) })],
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
  [/NaN/, () => projector.pickPoint(points, { x: 1, y: NaN })],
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
