/// <reference lib="esnext.disposable" preserve="true" />
import { FrustaError, refuse } from "./errors.js";
import type { Native } from "./native.js";

const forgotten = new FinalizationRegistry<() => void>((release) => {
  release();
});

/**
 * An object that holds some of the module's memory. `free()` gives that back at once. Otherwise it
 * goes back some time after the object is collected as garbage.
 */
export abstract class Resource {
  /** @internal */
  protected readonly native: Native;
  readonly #address: number;
  #release: (() => void) | undefined;

  /** @internal */
  constructor(native: Native, address: number, release: (address: number) => void) {
    this.native = native;
    this.#address = address;
    this.#release = release.bind(undefined, address);
    forgotten.register(this, this.#release, this);
  }

  /** Gives the memory back. Any later use throws, except another `free()`. Results stay valid. */
  free(): void {
    forgotten.unregister(this);
    this.#release?.();
    this.#release = undefined;
  }

  /** The same as `free()`, for a `using` declaration. */
  [Symbol.dispose](): void {
    this.free();
  }

  /** @internal */
  addressIn(native: Native): number {
    if (this.#release === undefined) {
      throw new FrustaError("freed", "this cloud, list of bounds or image has been freed");
    }
    if (native !== this.native) {
      refuse("this cloud, list of bounds or image comes from another call of load()");
    }
    return this.#address;
  }
}
