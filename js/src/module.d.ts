// scripts/npm-package writes module.js. The WebAssembly module is a string in it, so that no
// bundler, server or runtime has a file to find.
export declare const gzipInBase64: string;
