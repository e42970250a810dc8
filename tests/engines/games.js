// A look for scenes that Limn never saw, and what both engines must show with it.
//
// The games have a red square on black, in an orthographic view of 100 pixels a unit. The square is 1 wide, at the origin.
import assert from 'node:assert/strict';
import { colorAt } from './engines.js';
import { written } from './looks.js';

export const ODD_NAME = '</script><b>"é" `${x}` %1 \\';

const SIGN = `#pragma effect 1
uniform float shift;
void slide(inout Vertex v) { v.world.x += shift; }
#pragma surface paint vertex(slide) lit(false)
void paint(Fragment f, inout Surface s) { s.color = f.uv.x < 0.5 ? vec3(1, 0, 0) : vec3(1); }`;

export function gameLook(width = 8) {
  const effects = [
    { effect: 'outline', values: { width, color: '#00ff00', hiddenColor: '#0000ff' } },
    { effect: 'hull', values: { width: 10, units: 'pixels', color: '#00ff00' } },
    { effect: 'wireframe', values: { width: 4, color: '#00ff00' } },
    { effect: 'dissolve', values: { amount: 1 } },
    { effect: 'outline', name: ODD_NAME },
  ];
  const materials = [{ name: 'sign', effect: 'sign.glsl' }];
  const objects = [{ name: ODD_NAME, shape: 'cone', material: { use: 'sign' } }];
  return written({ materials, objects, effects: effects.map((entry) => ({ ...entry, targets: [ODD_NAME.replace('/', '_')] })) }, { 'sign.glsl': SIGN });
}

/** The middle row as runs of colors: "k182 g8 r100". */
export function middleRow(picture) {
  const letters = { '0,0,0': 'k', '255,0,0': 'r', '0,255,0': 'g', '0,0,255': 'b', '255,255,255': 'w' };
  const snapped = (value) => (value < 8 ? 0 : value > 247 ? 255 : value);
  const row = Array.from({ length: picture.width }, (_, x) => letters[colorAt(picture, x, picture.height / 2).map(snapped)] ?? '?').join('');
  return row.match(/(.)\1*/g).map((run) => run[0] + run.length).join(' ');
}

/** For the pictures of `targetsAndValues`, in both engines. */
export function checkTargetsAndValues(pictures) {
  assert.deepEqual(pictures.map(middleRow), [
    'k190 r100 k190', // no targets yet
    'k182 g8 r100 g8 k182',
    'k160 w30 r100 w30 k160', // other values
    'k160 w30 r90 k10 b30 k160', // the right edge behind a black wall
    'k190 r90 k200', // disabled
  ]);
}

/** For the pictures of `kindsOfMeshes`. */
export function checkKindsOfMeshes(pictures) {
  assert.deepEqual(pictures.map(middleRow), [
    'k82 g8 r100 g8 k84 g8 r100 g8 k82', // two instances
    'k232 g8 r100 g8 k132', // morphed half a unit to the right
    'k82 g8 r100 g8 k282', // its joint has moved one unit to the left
    'k182 g8 r50 g8 k232', // the right half cut out
  ]);
}

/** For the pictures of `materialsInAGame`: as exported; moved, with a line; and on a ball with no look, dissolved and whole. */
export function checkMaterialsInAGame(pictures) {
  assert.deepEqual(pictures.slice(0, 3).map(middleRow), ['k190 r50 w50 k190', 'k282 g8 r50 w50 g8 k82', 'k480']);
  assert.match(middleRow(pictures[3]), /^k180 (g10|\?1 g9) .* (g10|g9 \?1) k180$/);
}

/** For the pictures of `effectsOnACube`. */
export function checkEffectsOnACube([hull, wireframe, dissolved, whole]) {
  assert.match(middleRow(hull), /^k\d+ (\?1 )?g([5-9]|10) r100 g([5-9]|10) (\?1 )?k\d+$/, 'the hull is closed at hard edges');
  assert.match(middleRow(wireframe), /^k190 g2 r96 g2 k190$/, "a quad's diagonal is no edge");
  assert.equal(middleRow(dissolved), 'k480');
  assert.equal(middleRow(whole), 'k190 r100 k190');
}
