/**
 * Gives each pixel its point's colour, darkened where the pixels above and to the left are much
 * nearer, which draws outlines. Depths are reversed, so they go as 1 / distance.
 */
export function shade({ index, depth }, colors, picture) {
  const out = new Int32Array(picture.data.buffer);
  const { width } = picture;
  // Apart, since these reads are scattered and should wait on nothing else.
  for (let i = 0; i < out.length; i++) {
    out[i] = depth[i] === Infinity ? 0 : colors[index[i]];
  }
  for (let i = width; i < out.length; i++) {
    const color = out[i];
    if (color !== 0) {
      const left = out[i - 1] === 0 ? 0 : depth[i - 1];
      const above = out[i - width] === 0 ? 0 : depth[i - width];
      const shadow = (2500 * ((left + above) / depth[i] - 2)) | 0;
      const light = 256 - Math.min(106, Math.max(0, shadow));
      const redAndBlue = (Math.imul(color & 0xff00ff, light) >> 8) & 0xff00ff;
      const green = (Math.imul(color & 0xff00, light) >> 8) & 0xff00;
      out[i] = (255 << 24) | redAndBlue | green;
    }
  }
}
