let ms = 0;

/** How long a diagram takes to move. */
export function motionMs(): number {
  return ms;
}

/** Style sheets have it as `--motion`. */
export function setMotion(duration: number): void {
  ms = duration;
  document.getElementById('stage')?.style.setProperty('--motion', `${ms}ms`);
}
