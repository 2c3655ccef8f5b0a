import { load } from "frusta";

/** Where the origin lands. */
export async function centre(): Promise<string> {
  const frusta = await load();
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const projector = frusta.projector(identity, { width: 640, height: 480 });
  const into = { x: new Float32Array(1), y: new Float32Array(1) };
  const { x, y } = projector.projectVisible(frusta.points(new Float32Array(3)), { into });
  return [...x, ...y].join();
}
