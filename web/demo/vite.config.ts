import { defineConfig } from "vite";

export default defineConfig({
  // Every address is relative, because the server may be mounted under a path prefix.
  base: "./",
  experimental: {
    // The page is served at /, away from its files.
    renderBuiltUrl: (file) => `static/demo/${file}`,
  },
  build: {
    outDir: "../../app/rejoinder/static/demo",
    emptyOutDir: true,
    modulePreload: false,
  },
});
