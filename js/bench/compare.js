// The row `web`: projectVisible on 1 Mi shuffled points, against three.js's Vector3 in a loop. With
// --check, it only checks that they agree.
import assert from "node:assert/strict";
import { load } from "frusta";
import { Vector3 } from "three";
import { makeCamera, scatter, size } from "../test/scene.js";

const count = 2 ** 20;
const { width, height } = size;
const { camera, matrix } = makeCamera();
const frusta = await load();
const floats = () => new Float32Array(count);
const arrays = () => ({ x: floats(), y: floats(), depth: floats(), index: new Uint32Array(count) });
const [ours, theirs] = [arrays(), arrays()];

function withThree(positions, hasOneMatrix, { x, y, depth, index }) {
  const point = new Vector3();
  let seen = 0;
  for (let i = 0; i < count; i++) {
    point.fromArray(positions, 3 * i);
    if (hasOneMatrix) {
      point.applyMatrix4(matrix);
    } else {
      point.project(camera);
    }
    if (Math.abs(point.x) <= 1 && Math.abs(point.y) <= 1 && Math.abs(point.z) <= 1) {
      x[seen] = (point.x + 1) * 0.5 * width;
      y[seen] = (1 - point.y) * 0.5 * height;
      depth[seen] = (point.z + 1) * 0.5;
      index[seen++] = i;
    }
  }
  return seen;
}

function assertAgreement({ x, y, index }, seen) {
  const placeOf = new Int32Array(count).fill(-1);
  index.forEach((point, place) => (placeOf[point] = place));
  const agree = theirs.index
    .subarray(0, seen)
    .filter(
      (point, i) =>
        Math.hypot(x[placeOf[point]] - theirs.x[i], y[placeOf[point]] - theirs.y[i]) < 0.01,
    );
  // A point within rounding of a side may be kept by one alone.
  assert.ok(seen > count / 4 && agree.length >= Math.max(seen, index.length) - 8);
}

/** Runs them in turn, and gives each one's median in milliseconds. */
function time(contenders) {
  const times = contenders.map(() => []);
  for (let round = 0; round < 31; round++) {
    contenders.forEach((run, i) => {
      const start = performance.now();
      run();
      times[i].push(performance.now() - start);
    });
  }
  return times.map((list) => list.sort((a, b) => a - b)[15]);
}

for (const reach of [9.2, 4]) {
  const positions = scatter(3 * count, reach);
  const cloud = frusta.points(positions);
  const visible = (into) => frusta.projector(matrix.elements, size).projectVisible(cloud, { into });
  const rivals = [false, true].map(
    (hasOneMatrix) => () => withThree(positions, hasOneMatrix, theirs),
  );
  const result = visible();
  for (const rival of rivals) {
    assertAgreement(result, rival());
  }
  if (!process.argv.includes("--check")) {
    const [usual, best, fresh, kept] = time([...rivals, () => visible(), () => visible(ours)]);
    const row = (ms) => ({
      ms: Number(ms.toFixed(1)),
      "against project()": Number((usual / ms).toFixed(2)),
      "against one matrix": Number((best / ms).toFixed(2)),
    });
    console.log(
      `${Math.round((100 * result.index.length) / count)}% in view, Node ${process.version}`,
    );
    console.table({
      "three.js, project(camera)": row(usual),
      "three.js, one matrix": row(best),
      "frusta, new arrays": row(fresh),
      "frusta, into kept arrays": row(kept),
    });
  }
}
