import { noPoint } from "frusta";

/**
 * Gives each pixel its point's colour, darkened where the pixel above or to the left is much
 * nearer, which draws outlines. Depths are reversed, so they go as 1 / distance.
 */
export function shade({ index, depth }, colors, picture) {
  const out = new Uint32Array(picture.data.buffer);
  const { width } = picture;
  const empty = noPoint;
  for (let i = 0; i < out.length; i++) {
    const point = index[i];
    if (point === empty) {
      out[i] = 0;
      continue;
    }
    let nearest = depth[i];
    if (i >= width) {
      nearest = Math.max(nearest, index[i - 1] === empty ? 0 : depth[i - 1]);
      nearest = Math.max(nearest, index[i - width] === empty ? 0 : depth[i - width]);
    }
    const light = Math.max(150, 256 - 5000 * (nearest / depth[i] - 1)) | 0;
    const color = colors[point];
    const redAndBlue = (Math.imul(color & 0xff00ff, light) >>> 8) & 0xff00ff;
    const green = (Math.imul(color & 0xff00, light) >>> 8) & 0xff00;
    out[i] = 0xff000000 | redAndBlue | green;
  }
}
