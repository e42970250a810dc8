// Prints how alike each look's pictures are. Arguments: a pattern for the looks' names, and a folder for the pictures.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { PLAYERS, RENDERERS, inLimn, shareAlike } from './engines.js';
import { LOOKS } from './looks.js';

const [pattern = '', folder] = process.argv.slice(2);
const SECONDS = 1.3;
const percent = (share) => `${(100 * share).toFixed(2)}%`;

console.log('| Look | three.js | within a pixel | Godot | within a pixel |\n|---|---|---|---|---|');
for (const [name, make] of [...LOOKS].filter(([each]) => each.match(pattern))) {
  const project = make();
  const pictures = { limn: inLimn(project, SECONDS) };
  const cells = [];
  for (const [engine, play] of Object.entries(PLAYERS)) {
    try {
      [pictures[engine]] = await play(project, SECONDS);
      cells.push(...[0, 1].map((slack) => percent(shareAlike(pictures[engine], pictures.limn, slack))));
    } catch (error) {
      cells.push('failed', '');
      console.error(`${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  console.log(`| ${name} | ${cells.join(' | ')} |`);
  if (folder && name.endsWith('library')) for (const renderer of RENDERERS.slice(1)) [pictures[renderer]] = await PLAYERS.godot(project, SECONDS, renderer);
  if (folder) for (const [engine, picture] of Object.entries(pictures)) writeFileSync(join(folder, `${name} ${engine}.png`), PNG.sync.write(picture));
}
