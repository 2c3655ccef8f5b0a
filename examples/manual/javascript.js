// The code of docs/javascript.md and of the npm package's README.
import assert from "node:assert/strict";
import { Matrix4, PerspectiveCamera } from "three";

const [width, height] = [800, 600];
const camera = new PerspectiveCamera(60, width / height, 0.1, 100);
const viewProjection = new Matrix4().multiplyMatrices(
  camera.projectionMatrix,
  camera.matrixWorldInverse,
);
const positions = Float32Array.of(0, 0, -5, 0, 0, 5, 1, 1, -9);

// [start]
import { load } from "frusta";

const frusta = await load();
const cloud = frusta.points(positions); // A Float32Array of x, y, z, x, y, z, ...

// For each frame:
const projector = frusta.projector(viewProjection.elements, { width, height });
const { x, y, index } = projector.projectVisible(cloud);
const order = projector.sortByDepth(cloud, { backToFront: true });
// [/start]
assert.deepEqual([x[0], y[0], [...index], [...order]], [400, 300, [0, 2], [2, 0]]);

const vertices = Float32Array.of(0, 0, 0, 0, -5, 1, 0, 0, 0, 0, 0, 0, 5, 1, 0, 0);
// [data]
// 8 floats for each splat, of which x, y, z and the radius come after the first 2.
const splats = frusta.spheres(vertices, { stride: 8, offset: 2 });

vertices[8 + 4] = -7; // The second one moves.
splats.update(vertices.subarray(8, 16), { first: 1 });
const kept = projector.cull(splats);
// [/data]
assert.deepEqual([...kept], [0, 1]);

// [viewer]
const baked = cloud.bake();
const image = frusta.pointImage(width, height);

image.clear();
projector.drawPoints(baked, image, { pointsPerPixel: 5, sizeInPixels: 2 });
const pixels = image.read(); // pixels.index[row * width + column] is a point, or noPoint.

const picked = projector.pickPoint(baked, { x: 403, y: 298 }); // Or null.
const selected = projector.selectInLasso(baked, [420, 200, 520, 220, 450, 280]);
// [/viewer]
assert.deepEqual([pixels.index[300 * width + 400], picked.index, [...selected]], [0, 0, [2]]);

// [into]
const into = { x: new Float32Array(cloud.count), y: new Float32Array(cloud.count) };
const visible = projector.projectVisible(cloud, { into }); // The filled parts of those two.
// [/into]
assert.deepEqual(visible, { x, y });
