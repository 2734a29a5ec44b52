import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["page/**"], languageOptions: { globals: globals.browser } },
  { files: ["page/worklet.js"], languageOptions: { globals: globals.audioWorklet } },
  { files: ["*.js"], languageOptions: { globals: globals.node } },
  {
    // Parts of the tests run in the page.
    files: ["tests/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, orangery: "readonly" } },
  },
];
