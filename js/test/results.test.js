import assert from "node:assert/strict";
import { test } from "node:test";
import { Flag, load, noPoint } from "frusta";
import { mat4 } from "gl-matrix";
import { Box3, Frustum, Sphere, Vector3, Vector4, WebGPUCoordinateSystem } from "three";
import { makeCamera, scatter, seenByThree, size } from "./scene.js";

const frusta = await load();
const { camera, matrix } = makeCamera();
const positions = scatter(3 * 2003);
const points = frusta.points(positions);
const projector = frusta.projector(matrix.elements, size);
const seen = seenByThree(positions, matrix);
const indicesOf = (list) => Uint32Array.from(list, ({ index }) => index);

function assertSeen({ x, y, depth, index }, expected = seen) {
  assert.deepEqual(index, indicesOf(expected));
  expected.forEach((point, i) => {
    assert.ok(Math.hypot(x[i] - point.x, y[i] - point.y) < 0.01, `point ${point.index}`);
    assert.ok(Math.abs(depth[i] - point.depth) < 1e-5, `the depth of point ${point.index}`);
  });
}

test("the SIMD kernels run", () => assert.equal(projector.backend, "wasm"));

test("the visible points are those of three.js", () => {
  assert.ok(seen.length > 200 && seen.length < 1800);
  assertSeen(projector.projectVisible(points));
  assert.ok(projector.projectVisible(points, { margin: 50 }).index.length > seen.length);
});

test("project flags the others", () => {
  const { x, flags } = projector.project(points);
  assert.deepEqual(
    x.filter((_, i) => flags[i] === 0),
    projector.projectVisible(points).x,
  );
  const odd = projector.project(frusta.points(Float32Array.of(6, 8, 24, NaN, 0, 0, 0, 9, 0)));
  assert.ok(odd.flags[0] & Flag.behind && odd.flags[1] & Flag.invalid);
  assert.equal(odd.flags[2], Flag.top);
});

test("matrices for WebGPU, of gl-matrix, reversed and in parts agree", () => {
  const webgpu = { ...size, clipSpace: "webgpu" };
  const ofThree = makeCamera({ coordinateSystem: WebGPUCoordinateSystem }).matrix;
  assertSeen(frusta.projector(ofThree.elements, webgpu).projectVisible(points));

  const view = mat4.lookAt(mat4.create(), [3, 4, 12], [0, 0, 0], [0, 1, 0]);
  const through = (lens, near, far, options) =>
    frusta
      .projector(lens(mat4.create(), (50 * Math.PI) / 180, 4 / 3, near, far), options)
      .withModel(view);
  assertSeen(through(mat4.perspective, 2, 22, size).projectVisible(points));
  assertSeen(through(mat4.perspectiveZO, 2, 22, webgpu).projectVisible(points));
  const reversed = through(mat4.perspectiveZO, 22, 2, { ...webgpu, reversedDepth: true });
  assertSeen(
    reversed.projectVisible(points),
    seen.map((point) => ({ ...point, depth: 1 - point.depth })),
  );
  assert.deepEqual(reversed.sortByDepth(points), projector.sortByDepth(points));
});

test("reversed depth is by default from 1 to 0, as three.js has it for WebGL too", () => {
  const reversed = makeCamera({ _reversedDepth: true }).matrix;
  assertSeen(
    frusta.projector(reversed.elements, { ...size, reversedDepth: true }).projectVisible(points),
    seen.map((point) => ({ ...point, depth: 1 - point.depth })),
  );
});

test("a view or a cursor may be of any class, and have other members", () => {
  const view = new Vector4(0, 0, size.width, size.height);
  assertSeen(frusta.projector(matrix.elements, view).projectVisible(points));
  assert.equal(projector.pickPoint(points, new Vector3(seen[0].x, seen[0].y)).index, seen[0].index);
});

test("a view may start anywhere", () => {
  const moved = frusta.projector(matrix.elements, { ...size, x: 30, y: 70 });
  assertSeen(
    moved.projectVisible(points),
    seen.map((p) => ({ ...p, x: p.x + 30, y: p.y + 70 })),
  );
});

test("interleaved arrays are read, and updated in place", () => {
  const vertices = new Float32Array(8 * points.count).fill(NaN);
  const cloud = frusta.points(vertices, { stride: 8, offset: 2 });
  assert.equal(projector.projectVisible(cloud).index.length, 0);
  for (let i = 0; i < points.count; i++) {
    vertices.set(positions.subarray(3 * i, 3 * i + 3), 8 * i + 2);
  }
  cloud.update(vertices);
  assertSeen(projector.projectVisible(cloud));
  assertSeen(projector.projectVisible(frusta.points(vertices.subarray(2), { stride: 8 })));
  cloud.update(Float32Array.of(99, 0, 0), { first: seen[0].index, stride: 3, offset: 0 });
  assertSeen(projector.projectVisible(cloud), seen.slice(1));
});

test("doubles keep their precision far from the origin", () => {
  const far = frusta.points(Float64Array.from(positions, (value) => value + 5e6));
  const back = projector.withModel(mat4.fromTranslation([], [-5e6, -5e6, -5e6]));
  assertSeen(back.projectVisible(far));
  assert.deepEqual(back.projectVisible(far.bake()).index.sort(), indicesOf(seen));
});

test("the order is by distance along the view", () => {
  const distance = ({ index }) =>
    -new Vector3().fromArray(positions, 3 * index).applyMatrix4(camera.matrixWorldInverse).z;
  const order = indicesOf([...seen].sort((a, b) => distance(a) - distance(b)));
  assert.deepEqual(projector.sortByDepth(points), order);
  assert.deepEqual(projector.sortByDepth(points, { backToFront: true }), order.reverse());
});

for (const type of [Float32Array, Float64Array]) {
  test(`bounds in a ${type.name} are culled as three.js culls them, and sorted`, () => {
    const frustum = new Frustum().setFromProjectionMatrix(matrix);
    const centres = Array.from({ length: 500 }, (_, i) =>
      new Vector3().fromArray(positions, 3 * i),
    );
    const spheres = centres.map((centre, i) => new Sphere(centre, (i % 4) / 2));
    const boxes = spheres.map((sphere) => sphere.getBoundingBox(new Box3()));
    const all = Uint32Array.from(centres.keys());
    for (const [bounds, kept] of [
      [
        frusta.spheres(type.from(spheres.flatMap(({ center, radius }) => [...center, radius]))),
        all.filter((i) => frustum.intersectsSphere(spheres[i])),
      ],
      [
        frusta.boxes(type.from(boxes.flatMap(({ min, max }) => [...min, ...max]))),
        all.filter((i) => frustum.intersectsBox(boxes[i])),
      ],
    ]) {
      assert.deepEqual(projector.cull(bounds), kept);
      const z = (i) => centres[i].clone().applyMatrix4(camera.matrixWorldInverse).z;
      assert.deepEqual(
        projector.sortByDepth(bounds),
        kept.sort((a, b) => z(b) - z(a)),
      );
    }
  });
}

for (const [name, cloud] of Object.entries({ points, "baked points": points.bake() })) {
  const least = (list, by) => list.reduce((a, b) => (by(b) < by(a) ? b : a));

  test(`${name} are picked`, () => {
    const away = ({ x, y }) => Math.hypot(x - 400, y - 300);
    const cursor = { x: 400, y: 300, radius: 90 };
    const picked = projector.pickPoint(cloud, cursor);
    assert.equal(picked.index, least(seen, away).index);
    assert.ok(Math.abs(away(picked) - away(least(seen, away))) < 0.01);
    const foremost = least(
      seen.filter((point) => away(point) <= 90),
      ({ depth }) => depth,
    );
    assert.equal(
      projector.pickPoint(cloud, { ...cursor, prefer: "nearest-camera" }).index,
      foremost.index,
    );
    assert.equal(projector.pickPoint(cloud, { x: -50, y: 0 }), null);
  });

  test(`${name} are selected by a lasso`, () => {
    const triangle = [100, 100, 500, 100, 100, 500];
    const inside = indicesOf(seen.filter(({ x, y }) => x > 100 && y > 100 && x + y < 600));
    assert.deepEqual(projector.selectInLasso(cloud, triangle).sort(), inside);
    const twice = [...triangle, ...triangle];
    assert.equal(projector.selectInLasso(cloud, twice).length, 0);
    assert.deepEqual(projector.selectInLasso(cloud, twice, { fillRule: "nonzero" }).sort(), inside);
    assert.equal(projector.selectInLasso(cloud, []).length, 0);
  });

  test(`${name} are drawn`, () => {
    const expected = new Uint32Array(size.width * size.height).fill(noPoint);
    const { x, y } = projector.project(points);
    for (const i of projector.sortByDepth(points, { backToFront: true })) {
      expected[Math.floor(y[i]) * size.width + Math.floor(x[i])] = i + 5;
    }
    const image = frusta.pointImage(size.width, size.height);
    projector.drawPoints(cloud, image, { firstIndex: 5 });
    const { index, depth } = image.read();
    assert.deepEqual(index, expected);
    assert.ok(depth.every((value, i) => (index[i] === noPoint ? value === Infinity : value <= 1)));
    const covered = () => image.read().index.filter((i) => i !== noPoint).length;
    projector.drawPoints(cloud, image, { sizeInPixels: 3 });
    assert.ok(covered() > 8 * seen.length);
    image.clear();
    assert.equal(covered(), 0);
  });
}

test("an empty cloud gives empty results", () => {
  const none = frusta.points(new Float32Array());
  assert.equal(projector.project(none).x.length, 0);
  assert.equal(projector.projectVisible(none.bake()).x.length, 0);
  assert.equal(projector.sortByDepth(none).length, 0);
  assert.equal(projector.cull(frusta.boxes(new Float32Array())).length, 0);
});

test("into takes the results that it has arrays for", () => {
  const into = { y: new Float32Array(seen.length + 9), index: new Uint32Array(seen.length) };
  const result = projector.projectVisible(points, { into });
  const { y, index } = projector.projectVisible(points);
  assert.deepEqual(result, { y, index });
  assert.equal(result.y.buffer, into.y.buffer);
  projector.sortByDepth(points, { into: into.index });
  assert.deepEqual(into.index, projector.sortByDepth(points));
});
