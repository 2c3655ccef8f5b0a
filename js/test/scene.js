// What the tests and the benchmark look at, with three.js to say where it lands.
import { Matrix4, PerspectiveCamera, Vector3 } from "three";

export const size = { width: 800, height: 600 };

/** Seeded numbers from -reach to reach. */
export function scatter(length, reach = 10) {
  let seed = 2026;
  return Float32Array.from({ length }, () => {
    seed ^= seed << 13;
    seed ^= seed >>> 17;
    seed ^= seed << 5;
    return (seed / 2 ** 31) * reach;
  });
}

export function makeCamera(settings = {}) {
  const camera = Object.assign(
    new PerspectiveCamera(50, size.width / size.height, 2, 22),
    settings,
  );
  camera.position.set(3, 4, 12);
  camera.lookAt(0, 0, 0);
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  const matrix = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  return { camera, matrix };
}

/** The points that a WebGL matrix shows. */
export function seenByThree(positions, matrix) {
  const seen = [];
  for (let index = 0; index < positions.length / 3; index++) {
    const { x, y, z } = new Vector3().fromArray(positions, 3 * index).applyMatrix4(matrix);
    if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1) {
      seen.push({
        index,
        x: ((x + 1) * size.width) / 2,
        y: ((1 - y) * size.height) / 2,
        depth: (z + 1) / 2,
      });
    }
  }
  return seen;
}
