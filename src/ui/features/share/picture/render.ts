/** Turns a slide into pixels. An SVG that is drawn as an image fetches nothing, so it carries its fonts. */
import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import mono from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url';
import { strFromU8 } from 'fflate';
import { SLIDE } from './slide';

export const PNG_SCALE = 2;
const NAME_LENGTH = 48;

async function fontFace(family: string, url: string): Promise<string> {
  const font = btoa(strFromU8(new Uint8Array(await (await fetch(url)).arrayBuffer()), true));
  return `@font-face{font-family:"${family}";font-weight:100 900;src:url(data:font/woff2;base64,${font})}`;
}

export async function fontFaces(): Promise<string> {
  const faces = [fontFace('Inter Variable', inter), fontFace('JetBrains Mono Variable', mono)];
  return (await Promise.all(faces)).join('');
}

export function slideCanvas(scale: number): OffscreenCanvas {
  const canvas = new OffscreenCanvas(SLIDE.width * scale, SLIDE.height * scale);
  // Every picture is read back, which is slow from a graphics card.
  canvas.getContext('2d', { willReadFrequently: true });
  return canvas;
}

export async function paint(svg: string, canvas: OffscreenCanvas): Promise<void> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
}

/** Without its extension. */
export function fileNameOf(title: string): string {
  return ['redscope', ...(title.slice(0, NAME_LENGTH).match(/[\p{L}\p{N}]+/gu) ?? [])].join('-');
}
