export interface OverlaySteps {}
