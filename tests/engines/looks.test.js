// A representative part of table.js, and glTF.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import validator from 'gltf-validator';
import { PLAYERS, inLimn, limn, newFolder, shareAlike } from './engines.js';
import { LOOKS } from './looks.js';

// These have plain light, which the engines give much as Limn does.
const PLAYED = ['preset hidden-edges', 'preset sticker', 'other pasted GLSL'];

for (const name of PLAYED) {
  for (const [engine, play] of Object.entries(PLAYERS)) {
    test(`${name} in ${engine}`, async () => {
      const project = LOOKS.get(name)();
      const wanted = inLimn(project, 1.3);
      const [share, without] = (await play(project, 1.3)).map((got) => Math.min(shareAlike(got, wanted, 1), shareAlike(wanted, got, 1)));
      assert.ok(share > 0.985, `${share} of the pixels are alike`);
      if (JSON.parse(readFileSync(project, 'utf8')).effects.length > 0) assert.ok(without < 0.985, `${without} are alike with the effects off`);
    });
  }
}

async function errorsIn(file) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(file)));
  return issues.messages.filter(({ severity }) => severity === 0);
}

test("Khronos's validator finds no error in an exported scene", async () => {
  for (const [name, make] of [...LOOKS].filter(([each]) => /^(example|other|material)/.test(each))) {
    const file = join(newFolder(), 'scene.glb');
    limn('export', make(), '--to', 'gltf', '-o', file);
    assert.deepEqual(await errorsIn(file), [], name);
  }
});

/** Two primitives on one triangle, whose skin names a joint twice and has no common root. */
function oddlySkinned() {
  const arrays = [new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]), new Uint16Array([0, 1, 2, 0, 1, 1, 0, 0, 2, 0, 0, 0]), new Float32Array([0.5, 0.25, 0.25, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0])];
  const primitive = { attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } };
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [{ mesh: 0, skin: 0 }, { name: 'A' }, { name: 'B' }],
    skins: [{ joints: [1, 2, 2] }],
    meshes: [{ primitives: [primitive, primitive] }],
    buffers: arrays.map(({ buffer, byteLength }) => ({ byteLength, uri: `data:application/octet-stream;base64,${btoa(String.fromCharCode(...new Uint8Array(buffer)))}` })),
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    accessors: arrays.map((array, bufferView) => ({ bufferView, count: 3, type: `VEC${array.length / 3}`, componentType: array instanceof Uint16Array ? 5123 : 5126 })),
  });
}

test("Khronos's validator finds no error in a baked model", async () => {
  const folder = newFolder();
  writeFileSync(join(folder, 'skin.gltf'), oddlySkinned());
  limn('bake', join(folder, 'skin.gltf'), '--edges', 'polygons', '-o', join(folder, 'skin.glb'));
  assert.deepEqual(await errorsIn(join(folder, 'skin.glb')), []);
  limn('export', LOOKS.get('example toon-and-ink')(), '--to', 'unity-urp', '-o', folder);
  assert.deepEqual(await errorsIn(join(folder, 'Looks/toon-and-ink/Scene.glb')), []);
});
