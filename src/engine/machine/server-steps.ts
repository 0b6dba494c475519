export interface ServerSteps {}
