/** Links and files come from strangers. Whatever is slow within these limits can still be stopped. */
export const SHARE_LIMITS = {
  /** Characters after the `#`. Browsers take more, but few things that carry a link do. */
  link: 32_000,
  /** Past this, some chat apps and mail programs cut a link. */
  safeLink: 2000,
  /** Bytes that a link may unpack to. */
  unpacked: 1_000_000,
  /** Characters in a QR code. A denser one cannot be scanned from a projector. */
  qr: 1200,
  /** Bytes, to save and to open. A file is read as one string, and Chrome's longest has 536 million characters. */
  file: 500_000_000,
  /** Bytes of people's own files in a run. In base64 they must still fit in a file. */
  enclosed: 50_000_000,
} as const;
