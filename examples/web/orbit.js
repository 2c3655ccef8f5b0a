const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** A camera that circles the island. */
export class Orbit {
  #yaw = 0.6;
  #pitch = 0.5;
  #distance = 2.2;

  turn(right, down) {
    this.#yaw -= right;
    this.#pitch = clamp(this.#pitch + down, 0.05, 1.55);
  }

  zoom(factor) {
    this.#distance = clamp(this.#distance / factor, 0.5, 8);
  }

  /** At the island's centre. */
  pixelsPerUnit({ width, height }) {
    return Math.min(1.3 * height, 0.95 * width) / this.#distance;
  }

  /** Projection times view, for WebGPU's clip space, with reversed depth and no far plane. */
  matrix({ width, height }) {
    const [near, targetY] = [0.01, -0.06];
    const focal = 2 * this.pixelsPerUnit({ width, height }) * this.#distance;
    const [fx, fy] = [focal / width, focal / height];
    const [sy, cy] = [Math.sin(this.#yaw), Math.cos(this.#yaw)];
    const [sp, cp] = [Math.sin(this.#pitch), Math.cos(this.#pitch)];
    return [
      [fx * cy, -fy * sp * sy, 0, -cp * sy],
      [0, fy * cp, 0, -sp],
      [-fx * sy, -fy * sp * cy, 0, -cp * cy],
      [0, -fy * cp * targetY, near, this.#distance + sp * targetY],
    ].flat();
  }
}
