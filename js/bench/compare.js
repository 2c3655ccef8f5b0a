// The row `web`: projectVisible on 1 Mi points, against three.js's Vector3 in a loop. With --check,
// it only checks that they agree.
import assert from "node:assert/strict";
import { load } from "frusta";
import { Vector3 } from "three";
import { makeCamera, scatter, size } from "../test/scene.js";

const count = 2 ** 20;
const positions = scatter(3 * count, 6);
const { camera, matrix } = makeCamera();
const frusta = await load();
const cloud = frusta.points(positions);
const arrays = () => ({
  x: new Float32Array(count),
  y: new Float32Array(count),
  index: new Uint32Array(count),
});
const [ours, theirs] = [arrays(), arrays()];

// The two loops stand apart, so that the engine compiles each for its own call.
function withProject({ x, y, index }, width, height) {
  const point = new Vector3();
  let seen = 0;
  for (let i = 0; i < count; i++) {
    point.fromArray(positions, 3 * i).project(camera);
    if (Math.abs(point.x) <= 1 && Math.abs(point.y) <= 1 && Math.abs(point.z) <= 1) {
      x[seen] = (point.x + 1) * 0.5 * width;
      y[seen] = (1 - point.y) * 0.5 * height;
      index[seen++] = i;
    }
  }
  return seen;
}

function withOneMatrix({ x, y, index }, width, height) {
  const point = new Vector3();
  let seen = 0;
  for (let i = 0; i < count; i++) {
    point.fromArray(positions, 3 * i).applyMatrix4(matrix);
    if (Math.abs(point.x) <= 1 && Math.abs(point.y) <= 1 && Math.abs(point.z) <= 1) {
      x[seen] = (point.x + 1) * 0.5 * width;
      y[seen] = (1 - point.y) * 0.5 * height;
      index[seen++] = i;
    }
  }
  return seen;
}

const visible = (options) => frusta.projector(matrix.elements, size).projectVisible(cloud, options);
const rivals = {
  "three.js, project(camera)": () => withProject(theirs, size.width, size.height),
  "three.js, one matrix": () => withOneMatrix(theirs, size.width, size.height),
};
const contenders = {
  ...rivals,
  "frusta, new arrays": () => visible(),
  "frusta, into kept arrays": () => visible({ into: ours }),
};

const { x, y, index } = visible({ into: ours });
const placeOf = new Map(Array.from(index, (point, place) => [point, place]));
for (const rival of Object.values(rivals)) {
  const seen = rival();
  const agree = theirs.index.subarray(0, seen).filter((point, i) => {
    const place = placeOf.get(point);
    return Math.hypot(x[place] - theirs.x[i], y[place] - theirs.y[i]) < 0.01;
  });
  // A point within rounding of a side may be kept by one alone.
  assert.ok(seen > count / 4 && agree.length >= Math.max(seen, index.length) - 8);
}

if (!process.argv.includes("--check")) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < 41; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const start = performance.now();
      run();
      times[name].push(performance.now() - start);
    }
  }
  const median = (name) => times[name].sort((a, b) => a - b)[20];
  const best = Math.min(...Object.keys(rivals).map(median));
  console.log(`${count} points, ${index.length} visible, Node ${process.version}`);
  for (const name of Object.keys(contenders)) {
    console.log(
      `${name.padEnd(28)}${median(name).toFixed(2).padStart(7)} ms${(best / median(name)).toFixed(2).padStart(7)}x`,
    );
  }
}
