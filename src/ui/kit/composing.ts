const INPUT_METHOD_KEY = 229;

/** Whether a key belongs to an input method. Safari ends the composition before it reports the Enter that did so. */
export function isComposing(event: Pick<KeyboardEvent, 'isComposing' | 'keyCode'>): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY;
}
