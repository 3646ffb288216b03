import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", ".cache/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines-per-function": ["error", 70],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: ["web/**"], languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page.
  { files: ["web/**", "tests/web/**", "bench/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "A program's names must stay plain text.",
        })),
      ],
    },
  },
];
