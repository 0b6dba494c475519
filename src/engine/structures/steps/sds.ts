export interface SdsSteps {
  'sds.fits': { needed: number; spare: number };
  'sds.full': { needed: number; spare: number };
  /** `target` is the capacity asked for: `newLength` doubled, or from 1 MiB up, 1 MiB more. */
  'sds.grow': { newLength: number; target: number; doubled: boolean; moved: boolean };
  'sds.write': { offset: number; count: number };
}
