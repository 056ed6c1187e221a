import { defineConfig } from "vite";

export default defineConfig({
  // Every address is relative, because the server may be mounted under a path prefix.
  base: "./",
  experimental: {
    // The page is served at /graphql, away from its files.
    renderBuiltUrl: (file, { hostType }) =>
      hostType === "html" ? `static/playground/${file}` : { relative: true },
  },
  worker: { format: "es" },
  build: {
    outDir: "../../app/rejoinder/static/playground",
    emptyOutDir: true,
    license: { fileName: "LICENSES.md" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 5000, // The editor is Monaco.
    // Libraries' "use client" lines mean nothing in a page with no server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
