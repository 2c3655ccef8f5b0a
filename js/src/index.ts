/**
 * Projects, culls, sorts, picks and draws batches of 3D points on the CPU. Start with {@link load}.
 * @module frusta
 */
import { Frusta } from "./frusta.js";
import { gzipInBase64 } from "./module.js";
import { Native } from "./native.js";

export { FrustaError } from "./errors.js";
export type { Frusta } from "./frusta.js";
export { noPoint } from "./point-image.js";
export type * from "./point-image.js";
export { Flag } from "./projector.js";
export type * from "./projector.js";
export type { Resource } from "./resource.js";
export type * from "./shapes.js";

/** Starts the library. Call it once, and once in each worker: objects belong to the one that made them. */
export async function load(): Promise<Frusta> {
  const text = atob(gzipInBase64);
  const gzip = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Frusta(await Native.instantiate(await new Response(stream).arrayBuffer()));
}
