/** Takes the pictures that are painted on its canvas, one by one, and makes a file of them. */
export interface Writer {
  canvas: OffscreenCanvas;
  /** Whether it also wants the movement between two steps. */
  moves: boolean;
  extension: string;
  add: (ms: number) => Promise<void> | void;
  finish: () => Promise<Blob> | Blob;
  /** Frees what it holds, if it has not finished. */
  cancel?: () => Promise<void>;
}

/** A film has 25 frames a second while something moves. */
export const FRAME_MS = 40;
