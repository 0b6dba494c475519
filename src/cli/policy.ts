/**
 * The app loads nothing from another origin, and this makes the browser hold it to that. The built page
 * carries it for any static host. As a header it binds the worker too.
 */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  // Lua and the labs' sandbox run as WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  // The terminal writes its own style elements.
  "style-src 'self' 'unsafe-inline'",
  // An exported picture is drawn from a data URL, with its fonts in it.
  "img-src 'self' data:",
  "font-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
