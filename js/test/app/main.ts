import { centre } from "./centre.js";

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
worker.onmessage = ({ data }: MessageEvent<string>) => {
  document.querySelector("#worker")?.append(data);
};
document.querySelector("#page")?.append(await centre());
