/**
 * The second click of a double click is dropped if it would do something that was not aimed at: if the control under
 * the pointer has changed, or if the first click set work going. That work's result may not be drawn yet. A control
 * that is, or is inside, `data-repeats` sets work going at every click.
 */

const CONTROLS = 'button, a[href], summary, [role=button]';

interface Aim {
  control: Element | null;
  name: string | null;
}

function aimOf({ target }: MouseEvent): Aim {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return { control, name: control && (control.getAttribute('aria-label') ?? control.textContent) };
}

/** `jobsBegun` counts the work that has been set going. */
export function guardDoubleClicks(jobsBegun: () => number): void {
  let last: (Aim & { event: MouseEvent; jobs: number; working: boolean }) | null = null;

  function before(event: MouseEvent): void {
    // The keyboard's clicks, and a script's, have no count.
    if (event.detail === 0) return;
    const { control, name } = aimOf(event);
    if (event.detail > 1 && last) {
      const changed = control !== last.control || name !== last.name;
      if (changed || (last.working && !control?.closest('[data-repeats]'))) {
        event.preventDefault();
        return event.stopImmediatePropagation();
      }
    }
    last = { control, name, event, jobs: jobsBegun(), working: false };
  }

  function after(event: MouseEvent): void {
    if (last?.event === event) last.working = jobsBegun() > last.jobs;
  }

  window.addEventListener('click', before, { capture: true });
  window.addEventListener('click', after);
}
