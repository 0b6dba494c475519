export interface StreamSteps {}
