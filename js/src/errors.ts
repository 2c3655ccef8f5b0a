/** A call that the library refused. The message names the cause, and nothing was written. */
export class FrustaError extends Error {
  /** Always `"FrustaError"`. */
  override name = "FrustaError";

  /** What a program may want to tell apart. `"freed"` is the use of an object after `free()`. */
  readonly code: "invalid-argument" | "out-of-memory" | "freed";

  /** @internal */
  constructor(code: FrustaError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal */
export function refuse(message: string): never {
  throw new FrustaError("invalid-argument", message);
}

/** @internal WebAssembly would quietly round or wrap any other number. */
export function wholeNumber(name: string, value: number, least = 0): number {
  if (!Number.isInteger(value) || value < least || value > 0xffffffff) {
    refuse(
      `${name} must be a whole number from ${String(least)} to 2^32 - 1, not ${String(value)}`,
    );
  }
  return value;
}

/** @internal The place of `value` among `choices`. */
export function choice(name: string, value: string, choices: string[]): number {
  if (!choices.includes(value)) {
    refuse(`${name} must be "${choices.join('" or "')}", not "${value}"`);
  }
  return choices.indexOf(value);
}

/** @internal Such as "Float32Array". Unlike instanceof, it knows the arrays of other frames. */
export function typeOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}
