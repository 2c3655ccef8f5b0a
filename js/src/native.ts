// One instance of the WebAssembly module. No view of its memory outlives a call, since the memory
// moves when it grows.
import { FrustaError, refuse, typeOf } from "./errors.js";
import { checkOptions } from "./options.js";

type Call = (...numbers: number[]) => number;

/** native/bindings.cpp has the arguments. */
type Exports = { memory: WebAssembly.Memory } & Record<
  | "_initialize"
  | "mailbox"
  | "errorMessage"
  | "backendName"
  | "allocate"
  | "release"
  | "shapesBytes"
  | "describe"
  | "bake"
  | "releaseBaked"
  | "multiply"
  | "useCamera"
  | "project"
  | "projectVisible"
  | "sortByDepth"
  | "cull"
  | "pick"
  | "selectInLasso"
  | "createImage"
  | "releaseImage"
  | "clearImage"
  | "readImage"
  | "drawPoints",
  Call
>;

type Column = Float32Array | Uint32Array | Uint8Array;
type ColumnType = typeof Float32Array | typeof Uint32Array | typeof Uint8Array;

const outOfMemory = 12; // FRUSTA_ERROR_OUT_OF_MEMORY
const sizeOverflow = 4; // FRUSTA_ERROR_SIZE_OVERFLOW: a block of 2 GiB or more.
const unsupported = () => 52; // WASI's ENOSYS

/** @internal */
export class Native {
  readonly calls: Exports;

  static async instantiate(bytes: BufferSource): Promise<Native> {
    const { instance } = await WebAssembly.instantiate(bytes, {
      env: { emscripten_notify_memory_growth: () => undefined },
      // The C library has these for its last words before an abort.
      wasi_snapshot_preview1: {
        fd_close: unsupported,
        fd_seek: unsupported,
        fd_write: unsupported,
      },
    });
    return new Native(instance.exports as unknown as Exports);
  }

  private constructor(calls: Exports) {
    this.calls = calls;
    calls._initialize();
  }

  get buffer(): ArrayBuffer {
    return this.calls.memory.buffer;
  }

  get mailbox(): Float64Array {
    return new Float64Array(this.buffer, this.calls.mailbox(), 32);
  }

  text(address: number): string {
    const bytes = new Uint8Array(this.buffer, address);
    return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
  }

  /** The count or address that a call gave, unless it gave an error. */
  check(outcome: number): number {
    if (outcome === -outOfMemory || outcome === -sizeOverflow) {
      const message = "out of memory: frusta has at most 2 GiB, so free() what is no longer needed";
      throw new FrustaError("out-of-memory", message);
    }
    if (outcome < 0) {
      const message = this.text(this.calls.errorMessage(-outcome));
      refuse(message.replace(/_[a-z]/g, (part) => part.slice(1).toUpperCase())); // C's names.
    }
    return outcome;
  }

  /** Lends `use` a block of the module's memory. */
  borrow<T>(bytes: number, use: (address: number) => T): T {
    const address = this.check(this.calls.allocate(bytes));
    try {
      return use(address);
    } finally {
      this.calls.release(address);
    }
  }

  /**
   * Has `fill` write up to `room` elements to each column, and copies them out: to new arrays, or
   * to those of `into`. A column that `into` lacks is skipped, and has the address 0.
   */
  collect(
    types: Record<string, ColumnType>,
    room: number,
    into: Partial<Record<string, Column>> | undefined,
    fill: Call,
  ): unknown {
    const names = Object.keys(types);
    if (into !== undefined) {
      checkOptions("into", into, Object.fromEntries(names.map((name) => [name, "object?"])));
    }
    const wanted = Object.entries(types).filter(([name]) => into === undefined || into[name]);
    if (wanted.length === 0) {
      refuse(`into must have one of ${names.join(", ")}`);
    }
    const pitch = pitchOf(4 * room);
    return this.borrow(pitch * wanted.length, (block) => {
      const addresses = names.map(() => 0);
      wanted.forEach(([name], i) => (addresses[names.indexOf(name)] = block + i * pitch));
      const count = this.check(fill(...addresses));
      for (const [name, type] of wanted) {
        checkRoom(name, into?.[name], type, count);
      }
      const columns = wanted.map(([name, type], i) => {
        const view = new type(this.buffer, block + i * pitch, count);
        const target = into?.[name];
        target?.set(view);
        // Unlike slice(), the constructor does not first fill its array with zeros.
        return [name, target?.subarray(0, count) ?? new type(view)];
      });
      return Object.fromEntries(columns) as unknown;
    });
  }

  /** The same, for one list of indices. */
  collectIndices(room: number, into: Uint32Array | undefined, fill: Call): Uint32Array {
    const result = this.collect({ index: Uint32Array }, room, into && { index: into }, fill);
    return (result as { index: Uint32Array }).index;
  }
}

/** @internal How far apart to put arrays, so that they do not fight over the same cache sets. */
export function pitchOf(bytes: number): number {
  return (Math.ceil(bytes / 64) + 5) * 64;
}

function checkRoom(name: string, array: Column | undefined, type: ColumnType, count: number): void {
  if (array && typeOf(array) !== type.name) {
    refuse(`into needs a ${type.name} for ${name}, not ${typeOf(array)}`);
  }
  if (array && array.length < count) {
    refuse(`into has room for ${String(array.length)} of ${name}, and ${String(count)} are needed`);
  }
}
