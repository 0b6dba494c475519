export { layoutLinkedList } from './linked-list';
export { OWN_NARRATIONS, narrate } from './narrate';
export { layoutSingleRewrite } from './single-rewrite';
