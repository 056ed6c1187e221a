import { defineConfig } from "vite";

export default defineConfig({
  // Every address is relative, because the server may be mounted under a path prefix.
  base: "./",
  experimental: {
    // The server completes these with as many "../" as the view's address needs.
    renderBuiltUrl: (file, { hostType }) =>
      hostType === "html" ? `static/explorer/${file}` : { relative: true },
  },
  build: {
    outDir: "../../app/rejoinder/static/explorer",
    emptyOutDir: true,
    assetsInlineLimit: 0, // The content security policy allows no font in a data: address.
    license: { fileName: "LICENSES.md" },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    // Libraries' "use client" lines mean nothing in a page with no server rendering.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
