import { wholeNumber } from "./errors.js";
import type { Native } from "./native.js";
import { checkOptions } from "./options.js";
import { Resource } from "./resource.js";

/** The index of a pixel where nothing was drawn. */
export const noPoint = 0xffffffff;

/** One element for each pixel, row by row from the top. */
export interface Pixels {
  /** That of the nearest point, or `Infinity`. */
  depth: Float32Array;
  /** That of the nearest point, or `noPoint`. */
  index: Uint32Array;
}

/** For each pixel, the nearest point that `drawPoints` put there. From `frusta.pointImage`. */
export class PointImage extends Resource {
  /** In pixels. */
  readonly width: number;
  /** In pixels. */
  readonly height: number;

  /** @internal */
  constructor(native: Native, width: number, height: number) {
    const outcome = native.calls.createImage(
      wholeNumber("width", width),
      wholeNumber("height", height),
    );
    super(native, native.check(outcome), native.calls.releaseImage);
    this.width = width;
    this.height = height;
  }

  /** Empties every pixel. */
  clear(): void {
    this.native.check(this.native.calls.clearImage(this.addressIn(this.native)));
  }

  /** Copies the pixels out: to new arrays, or only to those of `into`. */
  read<Name extends keyof Pixels = keyof Pixels>(
    options: { into?: Pick<Pixels, Name> } = {},
  ): Pick<Pixels, Name> {
    checkOptions("the options", options, { into: "object?" });
    const image = this.addressIn(this.native);
    const count = this.width * this.height;
    const types = { depth: Float32Array, index: Uint32Array };
    return this.native.collect(types, count, options.into, (...out) =>
      this.native.calls.readImage(image, count, ...out),
    ) as Pixels;
  }
}
