import type { Native } from "./native.js";
import { PointImage } from "./point-image.js";
import { type Matrix, Projector, type View } from "./projector.js";
import { Boxes, type Coordinates, type Layout, Points, Spheres } from "./shapes.js";

/** The library, from `load`, with up to 2 GiB of memory of its own. */
export class Frusta {
  readonly #native: Native;

  /** @internal */
  constructor(native: Native) {
    this.#native = native;
  }

  /** The size of the module's memory. It grows as needed; what is freed is used again. */
  get memoryBytes(): number {
    return this.#native.buffer.byteLength;
  }

  /** Copies in points: x, y, z for each. */
  points(data: Coordinates, layout: Layout = {}): Points {
    return new Points(this.#native, "points", data, layout);
  }

  /** Copies in spheres: x, y, z and the radius for each. */
  spheres(data: Coordinates, layout: Layout = {}): Spheres {
    return new Spheres(this.#native, "spheres", data, layout);
  }

  /** Copies in axis-aligned boxes: the least x, y, z and then the greatest, for each. */
  boxes(data: Coordinates, layout: Layout = {}): Boxes {
    return new Boxes(this.#native, "boxes", data, layout);
  }

  /** A camera, from a copy of the matrix that takes points to clip space: projection times view. */
  projector(matrix: Matrix, view: View): Projector {
    return new Projector(this.#native, matrix, view);
  }

  /** An empty image, of at most 65,536 pixels a side. */
  pointImage(width: number, height: number): PointImage {
    return new PointImage(this.#native, width, height);
  }
}
