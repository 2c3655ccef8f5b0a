import { choice, refuse, wholeNumber } from "./errors.js";
import type { Native } from "./native.js";
import { checkOptions, checkPlace } from "./options.js";
import { PointImage } from "./point-image.js";
import { BakedCloud, Boxes, type Cloud, Points, Shapes, Spheres } from "./shapes.js";

/** 16 numbers, column by column: a `mat4` of gl-matrix, or the `elements` of three.js's `Matrix4`. */
export type Matrix = ArrayLike<number> | Iterable<number>;

/** Where the picture lies, with y downward as in the DOM, and what the matrix was made for. */
export interface View {
  /** In pixels. */
  width: number;
  /** In pixels. */
  height: number;
  /** The left edge. The default is 0. */
  x?: number;
  /** The top edge. The default is 0. */
  y?: number;
  /** Clip depth runs from -1 to 1 in `"webgl"`, the default, and from 0 to 1 in `"webgpu"`. */
  clipSpace?: "webgl" | "webgpu";
  /** Whether the near plane is at clip depth 1. `clipSpace` is then by default `"webgpu"`. */
  reversedDepth?: boolean;
}

/** The bits of `ScreenPoints.flags`: why a point cannot be seen. */
export const Flag = {
  /** Left of the picture. */
  left: 0x01,
  /** Right of the picture. */
  right: 0x02,
  /** Below the picture. */
  bottom: 0x04,
  /** Above the picture. */
  top: 0x08,
  /** Before the near plane. */
  tooNear: 0x10,
  /** Beyond the far plane. */
  tooFar: 0x20,
  /** Behind the eye. */
  behind: 0x40,
  /** Not finite, or too large to project. */
  invalid: 0x80,
} as const;

/** One element for each point. */
export interface ScreenPoints {
  /** In pixels from the left, with their centres at +0.5. */
  x: Float32Array;
  /** In pixels from the top. */
  y: Float32Array;
  /** As in a depth buffer: from 0 to 1 for a visible point. */
  depth: Float32Array;
  /** 0 for a visible point, and otherwise bits of `Flag`. */
  flags: Uint8Array;
}

/** One element for each visible point. */
export interface VisiblePoints extends Omit<ScreenPoints, "flags"> {
  /** The point's place in the cloud. */
  index: Uint32Array;
}

/** For a call that gives a list of indices. */
export interface ListOptions {
  /** Takes the list, in place of a new array. The call returns the part that it filled. */
  into?: Uint32Array;
}

/** For `sortByDepth`. */
export interface SortOptions extends ListOptions {
  /** The farthest first, as blending needs. */
  backToFront?: boolean;
  /** Also keeps what lies this many pixels beyond the sides. */
  margin?: number;
}

/** For `selectInLasso`. */
export interface LassoOptions extends ListOptions {
  /** As a canvas fills: where the outline loops twice, `"evenodd"`, the default, cuts a hole. */
  fillRule?: "evenodd" | "nonzero";
}

/** A place in the picture, and how to look around it. */
export interface Cursor {
  /** In pixels from the left. */
  x: number;
  /** In pixels from the top. */
  y: number;
  /** In pixels. The default is 8, and it may be `Infinity`. */
  radius?: number;
  /** Which of the points within the radius. The default is `"nearest-cursor"`. */
  prefer?: "nearest-cursor" | "nearest-camera";
}

/** What `pickPoint` found. */
export interface PickedPoint {
  /** The point's place in the cloud. */
  index: number;
  /** In pixels from the left. */
  x: number;
  /** In pixels from the top. */
  y: number;
  /** As in a depth buffer. */
  depth: number;
}

/** For `drawPoints`. */
export interface DrawOptions {
  /** A baked cloud's level of detail. At 5 a dense surface has no holes. By default all are drawn. */
  pointsPerPixel?: number;
  /** Added to each index, to tell clouds apart. */
  firstIndex?: number;
  /** The side of each point's square, up to 256. The default is 1. */
  sizeInPixels?: number;
  /** The side in the cloud's units, so that near points grow. The larger size applies. */
  sizeInWorld?: number;
  /** As far as `sizeInWorld` may grow a point. The default is 64. */
  maxSizeInPixels?: number;
}

function copyOfMatrix(matrix: Matrix): Float64Array {
  const values = Float64Array.from(Object(matrix) as ArrayLike<number>);
  if (values.length !== 16) {
    refuse("a matrix must be an array of 16 numbers; of three.js's Matrix4, pass its elements");
  }
  return values;
}

/**
 * A camera, from `frusta.projector`. It never changes and holds none of the module's memory, so make
 * one for each frame and forget it. Results are ordinary arrays, which are yours to keep.
 */
export class Projector {
  readonly #native: Native;
  readonly #matrix: Float64Array;
  readonly #view: Required<View>;

  /** @internal */
  constructor(native: Native, matrix: Matrix, view: View) {
    checkPlace("the view", view, {
      width: "number",
      height: "number",
      x: "number?",
      y: "number?",
      clipSpace: "string?",
      reversedDepth: "boolean?",
    });
    // Not by spreading, which would miss the properties of a DOMRect or a canvas.
    const { x = 0, y = 0, width, height, reversedDepth = false } = view;
    // Reversing gains nothing from -1 to 1, so WebGL's renderers too switch to 0 to 1 for it.
    const { clipSpace = reversedDepth ? "webgpu" : "webgl" } = view;
    this.#native = native;
    this.#matrix = copyOfMatrix(matrix);
    this.#view = { x, y, width, height, clipSpace, reversedDepth };
    this.#use();
  }

  /** The name of the kernels that run: `"wasm"` is the one with SIMD. */
  get backend(): string {
    return this.#native.text(this.#use().backendName());
  }

  /** The same camera, for points that `model` takes to the world. The product is made in double. */
  withModel(model: Matrix): Projector {
    const native = this.#native;
    const right = copyOfMatrix(model);
    native.mailbox.set(this.#matrix);
    native.mailbox.set(right, 16);
    native.check(native.calls.multiply());
    return new Projector(native, native.mailbox.subarray(0, 16), this.#view);
  }

  /** Where every point lands, and whether it is visible. With `into`, only its arrays are filled. */
  project<Name extends keyof ScreenPoints = keyof ScreenPoints>(
    points: Points,
    options: { into?: Pick<ScreenPoints, Name> } = {},
  ): Pick<ScreenPoints, Name> {
    if (!(points instanceof Points)) {
      refuse("project takes the result of frusta.points");
    }
    checkOptions("the options", options, { into: "object?" });
    const address = points.addressIn(this.#native);
    const types = { x: Float32Array, y: Float32Array, depth: Float32Array, flags: Uint8Array };
    return this.#native.collect(types, points.count, options.into, (...out) =>
      this.#use().project(address, ...out),
    ) as ScreenPoints;
  }

  /**
   * Only the points in view, or within `margin` pixels of the sides. With `into`, only its arrays
   * are filled, and the result has the parts of them that were.
   */
  projectVisible<Name extends keyof VisiblePoints = keyof VisiblePoints>(
    cloud: Cloud,
    options: { margin?: number; into?: Pick<VisiblePoints, Name> } = {},
  ): Pick<VisiblePoints, Name> {
    checkOptions("the options", options, { margin: "number?", into: "object?" });
    const { margin = 0, into } = options;
    const addresses = this.#addressesOf(cloud);
    const types = { x: Float32Array, y: Float32Array, depth: Float32Array, index: Uint32Array };
    return this.#native.collect(types, cloud.count, into, (...out) =>
      this.#use().projectVisible(...addresses, margin, cloud.count, ...out),
    ) as VisiblePoints;
  }

  /** The indices of what is in view, nearest first, and at equal distances the lowest first. */
  sortByDepth(shapes: Points | Spheres | Boxes, options: SortOptions = {}): Uint32Array {
    if (!(shapes instanceof Shapes)) {
      refuse("sortByDepth takes the result of frusta.points, frusta.spheres or frusta.boxes");
    }
    checkOptions("the options", options, {
      backToFront: "boolean?",
      margin: "number?",
      into: "object?",
    });
    const { backToFront = false, margin = 0, into } = options;
    const address = shapes.addressIn(this.#native);
    return this.#native.collectIndices(shapes.count, into, (order) =>
      this.#use().sortByDepth(address, backToFront ? 1 : 0, margin, order),
    );
  }

  /** The indices of the bounds that may be in view, in order. Those left out certainly are not. */
  cull(bounds: Spheres | Boxes, options: ListOptions = {}): Uint32Array {
    if (!(bounds instanceof Spheres || bounds instanceof Boxes)) {
      refuse("cull takes the result of frusta.spheres or frusta.boxes");
    }
    checkOptions("the options", options, { into: "object?" });
    const address = bounds.addressIn(this.#native);
    return this.#native.collectIndices(bounds.count, options.into, (kept) =>
      this.#use().cull(address, kept),
    );
  }

  /** A point in view within the cursor's radius, or `null`. */
  pickPoint(cloud: Cloud, cursor: Cursor): PickedPoint | null {
    checkPlace("the cursor", cursor, {
      x: "number",
      y: "number",
      radius: "number?",
      prefer: "string?",
    });
    const { radius = 8, prefer = "nearest-cursor" } = cursor;
    const preference = choice("prefer", prefer, ["nearest-cursor", "nearest-camera"]);
    const numbers = [...this.#addressesOf(cloud), cursor.x, cursor.y, radius, preference];
    if (this.#native.check(this.#use().pick(...numbers)) === 0) {
      return null;
    }
    const [index = 0, x = 0, y = 0, depth = 0] = this.#native.mailbox;
    return { index, x, y, depth };
  }

  /**
   * The indices of the points in view inside a polygon or on its outline, hidden or not. `corners`
   * is x, y, x, y, ... in pixels, and the last joins the first.
   */
  selectInLasso(cloud: Cloud, corners: ArrayLike<number>, options: LassoOptions = {}): Uint32Array {
    const native = this.#native;
    const addresses = this.#addressesOf(cloud);
    checkOptions("the options", options, { fillRule: "string?", into: "object?" });
    const rule = choice("fillRule", options.fillRule ?? "evenodd", ["evenodd", "nonzero"]);
    const { length } = Object(corners) as ArrayLike<unknown>;
    if (length % 2 !== 0 || (length > 0 && typeof corners[0] !== "number")) {
      refuse("a lasso's corners must be one flat array of x, y, x, y, ...");
    }
    return native.borrow(8 * corners.length, (outline) => {
      new Float64Array(native.buffer, outline, corners.length).set(corners);
      return native.collectIndices(cloud.count, options.into, (out) =>
        this.#use().selectInLasso(
          ...addresses,
          outline,
          corners.length / 2,
          rule,
          cloud.count,
          out,
        ),
      );
    });
  }

  /** Adds the points in view to an image, in which the view must fit. */
  drawPoints(cloud: Cloud, image: PointImage, options: DrawOptions = {}): void {
    if (!(image instanceof PointImage)) {
      refuse("drawPoints draws to the result of frusta.pointImage");
    }
    checkOptions("the options", options, {
      pointsPerPixel: "number?",
      firstIndex: "number?",
      sizeInPixels: "number?",
      sizeInWorld: "number?",
      maxSizeInPixels: "number?",
    });
    const numbers = [
      ...this.#addressesOf(cloud),
      image.addressIn(this.#native),
      options.pointsPerPixel ?? 0, // In C, 0 means each one's default.
      wholeNumber("firstIndex", options.firstIndex ?? 0),
      options.sizeInPixels ?? 0,
      options.sizeInWorld ?? 0,
      options.maxSizeInPixels ?? 0,
    ];
    this.#native.check(this.#use().drawPoints(...numbers));
  }

  /** Makes this the module's one camera, for the call that follows. */
  #use(): Native["calls"] {
    const { x, y, width, height, clipSpace, reversedDepth } = this.#view;
    const webgpu = choice("clipSpace", clipSpace, ["webgl", "webgpu"]);
    const { calls, mailbox } = this.#native;
    mailbox.set(this.#matrix);
    this.#native.check(calls.useCamera(x, y, width, height, webgpu, reversedDepth ? 1 : 0));
    return calls;
  }

  #addressesOf(cloud: Cloud): [points: number, baked: number] {
    if (cloud instanceof Points) {
      return [cloud.addressIn(this.#native), 0];
    }
    if (cloud instanceof BakedCloud) {
      return [0, cloud.addressIn(this.#native)];
    }
    return refuse("a cloud must be the result of frusta.points, or of its bake()");
  }
}
