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

let frozen: number | null = null;
let skew = 0;

/** The time, in milliseconds, by which diagrams move. */
export function motionTime(): number {
  return frozen ?? performance.now() + skew;
}

/** A film takes its frames at exact times, however long each takes to draw. Null lets time run on from there. */
export function setMotionTime(time: number | null): void {
  skew = motionTime() - performance.now();
  frozen = time;
}
