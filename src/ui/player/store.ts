import { create } from 'zustand';
import type { TraceId } from '../../world/api';

export const usePlayer = create<{ traceId: TraceId | null }>(() => ({ traceId: null }));
