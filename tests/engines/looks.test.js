// A representative part of table.js, and glTF.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import validator from 'gltf-validator';
import { PLAYERS, inLimn, limn, newFolder, shareAlike } from './engines.js';
import { LOOKS } from './looks.js';

const PLAYED = ['example chest-shot', 'example toon-and-ink', 'preset hidden-edges', 'other glass, lamps and a panorama', 'other a Unity material'];

for (const name of PLAYED) {
  for (const [engine, play] of Object.entries(PLAYERS)) {
    test(`${name} in ${engine}`, async () => {
      const project = LOOKS.get(name)();
      const [got, wanted] = [await play(project, 1.3), inLimn(project, 1.3)];
      const share = Math.min(shareAlike(got, wanted, 1), shareAlike(wanted, got, 1));
      assert.ok(share > 0.985, `${share} of the pixels are alike`);
    });
  }
}

test("Khronos's validator finds no error in an exported scene", async () => {
  for (const [name, make] of [...LOOKS].filter(([each]) => /^(example|other|material)/.test(each))) {
    const file = join(newFolder(), 'scene.glb');
    limn('export', make(), '--to', 'gltf', '-o', file);
    const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
    assert.deepEqual(issues.messages.filter(({ severity }) => severity === 0), [], name);
  }
});
