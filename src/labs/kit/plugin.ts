interface Plugin {
  name: string;
  enforce: 'pre';
  transform(source: string, id: string): { code: string; map: null } | null;
}

/** For Vite: makes each lab's `app.ts` tell which line it is at, and carry its own text. See `source.ts`. */
export function labSource(): Plugin {
  return {
    name: 'lab-source',
    enforce: 'pre',
    transform(source, id) {
      if (!/\/src\/labs\/[^/]+\/app\.ts$/.test(id)) return null;
      const lines = source.split(/\r?\n/);
      const names = [...source.matchAll(/^export function\*? (\w+)/gm)].map(([, name]) => name);
      const code = [
        ...lines.map((line, index) => line.replaceAll('yield* ', `yield* $mark(${index + 1}) ?? `)),
        `import { mark as $mark, register as $register } from '../kit/source';`,
        `$register(${JSON.stringify(lines.join('\n'))}, { ${names.join(', ')} });`,
      ];
      return { code: code.join('\n'), map: null };
    },
  };
}
