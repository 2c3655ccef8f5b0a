// The pinned hash covers calls that the package lacks. So it is taken in a twin of the package's
// module, linked from the same objects and optimised alike, whose bits the package must then give.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "frusta";
import { Frusta } from "../node_modules/frusta/dist/frusta.js";
import { Native } from "../node_modules/frusta/dist/native.js";
import { makeCamera, scatter, size } from "./scene.js";

const { FRUSTA_ROOT, FRUSTA_HASHED_MODULE } = process.env;
const twin = await Native.instantiate(readFileSync(FRUSTA_HASHED_MODULE));

test("the results have the pinned unfused hash", () => {
  const header = readFileSync(`${FRUSTA_ROOT}/tests/support/pinned_hash.hpp`, "utf8");
  const [, pinned] = /pinned_unfused_hash = (\w+);/.exec(header);
  assert.equal(BigInt.asUintN(64, twin.calls.hashOfResults()), BigInt(pinned));
});

test("the package gives the same bits", async () => {
  const results = (frusta) => {
    const projector = frusta.projector(makeCamera().matrix.elements, size);
    return [Float32Array, Float64Array].flatMap((type) => {
      const points = frusta.points(type.from(scatter(3 * 603)));
      return [projector.project(points), projector.projectVisible(points, { margin: 20 })];
    });
  };
  assert.deepEqual(results(await load()), results(new Frusta(twin)));
});
