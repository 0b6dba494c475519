import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Relative URLs let the built folder run under any sub-path.
  base: './',
  plugins: [react()],
  build: { outDir: 'dist/app', target: 'es2023' },
  worker: { format: 'es' },
  server: { host: '127.0.0.1' },
  test: {
    include: ['src/**/*.test.{ts,tsx}', 'conformance/**/*.test.ts'],
    testTimeout: 120_000,
  },
});
