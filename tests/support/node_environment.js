// Emscripten gives a program a made-up environment. This passes on frusta's variables from Node's.
Module.preRun = () => {
  for (const [name, value] of Object.entries(process.env)) {
    if (name.startsWith("FRUSTA_")) {
      ENV[name] = value;
    }
  }
};
