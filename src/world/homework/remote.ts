import { proxy } from 'comlink';
import { lessonText } from '../../lessons/files';
import type { Platform } from '../common/pacer';
import type { MarkerApi } from './api';
import { Marker } from './marker';

/** It stays in the worker, and the page calls it there. */
export function remoteMarker(platform: Platform): MarkerApi {
  return proxy(new Marker(platform, lessonText));
}
