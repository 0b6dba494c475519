export interface ScriptSteps {}
