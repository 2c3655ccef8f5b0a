// node page_test.js FOLDER: runs one frame of the page in FOLDER, on a canvas that only records.
const assert = require("node:assert");
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const folder = path.resolve(process.argv[2]);
const script = fs.readFileSync(path.join(folder, "index.html"), "utf8").match(/<script>(.*?)<\/script>/s)[1];

const dots = [];
const frames = [];
const context = { clearRect() {}, fillRect: (x, y) => dots.push([x + 1, y + 1]) };
const page = {
  loadGlobe: require(path.join(folder, "globe.js")),
  document: { querySelector: () => ({ width: 640, height: 480, getContext: () => context }) },
  requestAnimationFrame: (draw) => frames.push(draw),
};

vm.runInNewContext(script, page).then(() => {
  frames[0](1000);
  // The far plane leaves a cap 0.7 high, of a sphere 2 high.
  assert(Math.abs(dots.length - 4000 * 0.35) < 20, `${dots.length} dots`);
  // From 3 radii away, the outline of a sphere is at an angle whose tangent is 1 / sqrt(8).
  const outline = 240 / Math.tan(Math.PI / 8) / Math.sqrt(8);
  const reach = Math.max(...dots.map(([x, y]) => Math.hypot(x - 320, y - 240)));
  assert(Math.abs(reach - outline) < 0.1, `the globe's radius is ${reach} pixels`);
});
