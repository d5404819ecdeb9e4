import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

const WORKER = "static/**/service-worker.js";

export default defineConfig([
  globalIgnores([".venv/", "static/vendor/"]),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["static/**/*.js"], ignores: [WORKER], languageOptions: { globals: globals.browser } },
  { files: [WORKER], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/scripts/**/*.js"], languageOptions: { globals: globals.node } },
]);
