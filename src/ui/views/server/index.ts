export { ClientsView } from '../clients/ClientsView';
export { LoopView } from '../loop/LoopView';
export { ScriptView } from '../script/ScriptView';
