import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built folder be published anywhere.
  base: "./",
  // Rapier's modules are large, and are loaded only on demand.
  build: { chunkSizeWarningLimit: 6000 },
  server: { fs: { allow: ["..", "../../examples"] } },
});
