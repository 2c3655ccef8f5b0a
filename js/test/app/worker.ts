import { centre } from "./centre.js";

void centre().then(postMessage);
