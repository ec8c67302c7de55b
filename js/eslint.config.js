import eslint from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const projects = ["tsconfig.3d.json", "tsconfig.2d.json", "tsconfig.json", "lab/tsconfig.json"];

export default defineConfig(
  { ignores: ["**/dist", "src/generated-*"] },
  eslint.configs.recommended,
  { files: ["test/**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["{src,tools,bin,lab}/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: projects, tsconfigRootDir: import.meta.dirname } },
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
);
