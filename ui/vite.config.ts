import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  clearScreen: false,
  server: { port: 1420, strictPort: true },
  // The content security policy refuses fonts that are inlined as data URLs.
  build: { assetsInlineLimit: 0 },
});
