/** Microseconds each way, about what a loopback connection takes. */
export const LOOPBACK_DELAY = 50;
