export const EXIT = { ok: 0, failed: 1, usage: 2 } as const;

/** A fault in what the user asked for. It is printed as one line, without a stack. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number = EXIT.usage,
  ) {
    super(message);
  }
}
