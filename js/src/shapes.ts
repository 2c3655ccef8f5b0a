import { refuse, typeOf, wholeNumber } from "./errors.js";
import { type Native, pitchOf } from "./native.js";
import { checkOptions } from "./options.js";
import { Resource } from "./resource.js";

/** Coordinates, taken at their values. Doubles and 32-bit integers keep their precision. */
export type Coordinates =
  | Float32Array
  | Float64Array
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array;

/** Where shapes lie in an interleaved array. It counts elements, as three.js does, and not bytes. */
export interface Layout {
  /** From the start of one shape to that of the next. By default there are no gaps. */
  stride?: number;
  /** Where the first shape starts. The default is 0. */
  offset?: number;
}

/** Which shapes `update` overwrites. The layout is by default the one that they were made with. */
export interface UpdateOptions extends Layout {
  /** The first to overwrite. Without it, the array must hold them all. */
  first?: number;
}

// In the order of Kind in native/bindings.cpp, with the numbers that each shape has.
const widths = { points: 3, spheres: 4, boxes: 6 };
type Kind = keyof typeof widths;

const layoutMembers = { stride: "number?", offset: "number?" } as const;

function measure(
  kind: Kind,
  data: Coordinates,
  layout: Layout,
): Required<Layout> & { count: number } {
  if (!/^(Float|Int|Uint)\d+Array$/.test(typeOf(data))) {
    refuse(`${kind} must be in a typed array such as Float32Array, not ${typeOf(data)}`);
  }
  try {
    data.at(0); // A detached array otherwise looks like an empty one.
  } catch {
    refuse(`the array of ${kind} is detached: its buffer was transferred, or has been resized`);
  }
  const width = widths[kind];
  const stride = wholeNumber("stride", layout.stride ?? width, width);
  const offset = wholeNumber("offset", layout.offset ?? 0);
  const length = data.length - offset;
  const count = Math.max(0, Math.floor((length - width) / stride) + 1);
  if (length > count * stride) {
    refuse(
      `the array ends in the middle of one of the ${kind}, which have ${String(width)} numbers`,
    );
  }
  if (count === 0 && data.length > 0) {
    refuse(`offset leaves no room for any of the ${kind}`);
  }
  return { stride, offset, count };
}

/** A copy of points, spheres or boxes in the module's memory, which can be updated in place. */
export abstract class Shapes extends Resource {
  /** How many there are. */
  readonly count: number;
  readonly #kind: Kind;
  readonly #layout: Required<Layout>;
  readonly #doubles: boolean;
  readonly #start: number;
  readonly #pitch: number;

  /** @internal */
  constructor(native: Native, kind: Kind, data: Coordinates, layout: Layout) {
    checkOptions("the layout", layout, layoutMembers);
    const { count, stride, offset } = measure(kind, data, layout);
    const doubles = /Float64|nt32/.test(typeOf(data));
    const header = pitchOf(native.calls.shapesBytes());
    const pitch = pitchOf(count * (doubles ? 8 : 4));
    const block = native.check(native.calls.allocate(header + widths[kind] * pitch));
    super(native, block, native.calls.release);
    this.count = count;
    this.#kind = kind;
    this.#layout = { stride, offset };
    this.#doubles = doubles;
    this.#start = block + header;
    this.#pitch = pitch;
    const number = Object.keys(widths).indexOf(kind);
    native.calls.describe(block, number, this.#start, pitch, count, Number(doubles));
    this.update(data);
  }

  /** Overwrites all of them, or some from `first` on, in the precision that they were made with. */
  update(data: Coordinates, options: UpdateOptions = {}): void {
    this.addressIn(this.native);
    checkOptions("the options", options, { ...layoutMembers, first: "number?" });
    const { count, stride, offset } = measure(this.#kind, data, {
      stride: options.stride ?? this.#layout.stride,
      offset: options.offset ?? this.#layout.offset,
    });
    const first = wholeNumber("first", options.first ?? 0);
    if (options.first === undefined ? count !== this.count : first + count > this.count) {
      refuse(
        `there are ${String(this.count)} ${this.#kind}, and the update has ${String(count)}` +
          (options.first === undefined ? ": for a part, give first" : ` from ${String(first)} on`),
      );
    }
    for (let axis = 0; axis < widths[this.#kind]; axis++) {
      const isRadius = this.#kind === "spheres" && axis === 3; // Always a float.
      const type = this.#doubles && !isRadius ? Float64Array : Float32Array;
      const column = new type(this.native.buffer, this.#start + axis * this.#pitch, this.count);
      gather(column.subarray(first, first + count), data, offset + axis, stride);
    }
  }
}

function gather(column: Coordinates, data: Coordinates, offset: number, stride: number): void {
  for (let i = 0, end = column.length; i < end; i++) {
    column[i] = data[offset + i * stride] as number;
  }
}

/** Points, from `frusta.points`. */
export class Points extends Shapes {
  /** A copy for a cloud that no longer changes. These points may then be freed. */
  bake(): BakedCloud {
    const address = this.native.check(this.native.calls.bake(this.addressIn(this.native)));
    return new BakedCloud(this.native, address, this.count);
  }
}

/** Spheres, from `frusta.spheres`. */
export class Spheres extends Shapes {
  declare private readonly spheres: never; // So that TypeScript takes no other shapes for these.
}

/** Axis-aligned boxes, from `frusta.boxes`. */
export class Boxes extends Shapes {
  declare private readonly boxes: never;
}

/**
 * Points in spatial order, from `points.bake()`, so that a call costs only what it looks at. Results
 * have the same values and indices as with the points, and lists have them in another order.
 */
export class BakedCloud extends Resource {
  /** How many points it was made from. */
  readonly count: number;
  declare private readonly baked: never;

  /** @internal */
  constructor(native: Native, address: number, count: number) {
    super(native, address, native.calls.releaseBaked);
    this.count = count;
  }
}

/** Points, baked or not. */
export type Cloud = Points | BakedCloud;
