// ESLint's recommended rules, and the strict ones for TypeScript. js/package.json has the versions.
const js = require("@eslint/js");
const globals = require("globals");
const typescript = require("typescript-eslint");

module.exports = [
  js.configs.recommended,
  { ignores: ["examples/web/**"], languageOptions: { globals: globals.node } },
  {
    files: ["examples/web/**", "js/test/browser/**"],
    languageOptions: { globals: globals.browser },
  },
  ...typescript.configs.strict.map((rules) => ({ ...rules, files: ["**/*.ts"] })),
  {
    ...typescript.configs.strictTypeChecked.at(-1),
    files: ["js/src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
  },
  // What Emscripten defines.
  { files: ["tests/**"], languageOptions: { globals: { Module: "readonly", ENV: "readonly" } } },
];
