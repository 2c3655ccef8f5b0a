// A viewer of point clouds with no WebGL. scripts/viewer serves it.
import { load } from "frusta";
import { listen } from "./gestures.js";
import { makeIsland } from "./island.js";
import { Orbit } from "./orbit.js";
import { shade } from "./shade.js";

const element = (id) => document.getElementById(id);
const show = (id, text) => (element(id).textContent = text);
addEventListener("error", ({ message }) => show("status", message));

const frusta = await load();
const { positions, colors } = makeIsland();
const points = frusta.points(positions);
const cloud = points.bake();
points.free();
show("status", `${cloud.count.toLocaleString("en")} points, drawn on the CPU`);

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const orbit = new Orbit();
const shownColors = colors.slice();
let image, pixels, picture;
let picked = null;
let spinning = !matchMedia("(prefers-reduced-motion: reduce)").matches;
let moving = null; // A timer, until the camera comes to rest.
let frameIsDue = false;
let lastFrame;

/** The same view, in the pixels of the canvas or of the window. */
function projector({ width, height }) {
  const view = { width, height, reversedDepth: true };
  return frusta.projector(orbit.matrix(view), view);
}
const windowProjector = () => projector(canvas.getBoundingClientRect());

/** The browser stretches the canvas over a window that has more pixels. */
function fitWindow(mostPixels) {
  const box = canvas.getBoundingClientRect();
  const scale = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (box.width * box.height)));
  const [width, height] = [box.width, box.height].map((side) => Math.ceil(side * scale));
  if (image?.width !== width || image.height !== height) {
    image?.free();
    image = frusta.pointImage(width, height);
    pixels = image.read();
    picture = new ImageData(width, height);
    Object.assign(canvas, { width, height });
  }
}

function drawFrame(now) {
  frameIsDue = false;
  if (canvas.clientWidth === 0 || canvas.clientHeight === 0) {
    return;
  }
  if (spinning) {
    orbit.turn(Math.min(100, now - (lastFrame ?? now)) / 8000, 0);
    lastFrame = now;
    move();
  }
  fitWindow(moving ? 0.45e6 : 2.1e6);
  // Squares close the gaps between points, but take longer than single pixels.
  const sizeInWorld = orbit.pixelsPerUnit(image) > 330 ? 0.003 : 0;
  const start = performance.now();
  image.clear();
  projector(image).drawPoints(cloud, image, { pointsPerPixel: 5, sizeInWorld });
  image.read({ into: pixels });
  const drawn = performance.now();
  shade(pixels, shownColors, picture);
  context.putImageData(picture, 0, 0);
  const end = performance.now();
  show("frame", `${(end - start).toFixed(1)} ms, ${(drawn - start).toFixed(1)} in frusta`);
  placeMarker();
}

function redraw() {
  if (!frameIsDue) {
    frameIsDue = true;
    requestAnimationFrame(drawFrame);
  }
}

/** Frames are coarse while the camera moves, and a fine one follows. */
function move() {
  clearTimeout(moving);
  moving = setTimeout(() => {
    moving = null;
    redraw();
  }, 250);
  redraw();
}

const pickedPoint = frusta.points(new Float32Array(3));

function placeMarker() {
  const { x, y, flags } = windowProjector().project(pickedPoint);
  const marker = element("marker");
  marker.setAttribute("r", picked && flags[0] === 0 ? 7 : 0);
  marker.setAttribute("cx", flags[0] === 0 ? x[0] : 0);
  marker.setAttribute("cy", flags[0] === 0 ? y[0] : 0);
}

function pick(x, y) {
  picked = windowProjector().pickPoint(cloud, { x, y, radius: 3, prefer: "nearest-camera" });
  if (picked) {
    const position = positions.subarray(3 * picked.index, 3 * picked.index + 3);
    pickedPoint.update(position);
    show("picked", `#${picked.index}, ${Math.round(position[1] * 5000)} m up`);
  } else {
    show("picked", "none");
  }
  placeMarker();
}

function select(indices) {
  shownColors.set(colors);
  for (const i of indices) {
    shownColors[i] = ((colors[i] >>> 1) & 0x7f7f7f) + 0x401080; // Halfway to pink.
  }
  show("selected", indices.length > 0 ? `${indices.length.toLocaleString("en")} points` : "none");
  redraw();
}

listen(canvas, () => element("lasso").checked, {
  point: pick,
  turn(dx, dy) {
    orbit.turn(dx / 200, dy / 200);
    move();
  },
  zoom(factor) {
    orbit.zoom(factor);
    move();
  },
  trace: (corners) => element("outline").setAttribute("points", corners.join(" ")),
  select: (corners) =>
    select(windowProjector().selectInLasso(cloud, corners, { fillRule: "nonzero" })),
});
element("clear").addEventListener("click", () => select([]));
addEventListener("pointerdown", () => (spinning = false));
new ResizeObserver(redraw).observe(canvas);
