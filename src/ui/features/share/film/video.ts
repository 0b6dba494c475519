import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';
import { slideCanvas } from '../picture/render';
import { FRAME_MS, type Writer } from './writer';

const SCALE = 1.5;
/** Bits a second. Small text needs it, and a picture that holds still uses far less. */
const BITRATE = 8_000_000;
/** A picture that stays is repeated this often, since players seek badly in a frame that lasts for seconds. */
const LONGEST_FRAME_MS = 10 * FRAME_MS;

/** MP4, which every slide program takes, or else WebM. Null if the browser can encode neither. */
export async function videoWriter(): Promise<Writer | null> {
  const canvas = slideCanvas(SCALE);
  const { width, height } = canvas;
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, bitrate: BITRATE });
  if (!codec) return null;
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: BITRATE, keyFrameInterval: 10 });
  output.addVideoTrack(source);
  await output.start();
  let time = 0;
  return {
    canvas,
    moves: true,
    extension: format.fileExtension.slice(1),
    async add(ms) {
      for (const end = time + Math.ceil(ms / FRAME_MS) * FRAME_MS; time < end;) {
        const length = Math.min(LONGEST_FRAME_MS, end - time);
        await source.add(time / 1000, length / 1000);
        time += length;
      }
    },
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer!], { type: format.mimeType });
    },
    async cancel() {
      if (output.state === 'started') await output.cancel();
    },
  };
}
