// ESLint's recommended rules. The `structure` stage installs these packages.
const js = require("@eslint/js");
const html = require("eslint-plugin-html");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  {
    files: ["**/*.html"],
    plugins: { html },
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  // What Emscripten defines.
  { languageOptions: { globals: { Module: "readonly", ENV: "readonly", loadGlobe: "readonly" } } },
];
