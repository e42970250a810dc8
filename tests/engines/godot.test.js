// The look in a programmer's own Godot project. games.gd holds the games.
import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { RENDERERS, exported, inGodot, newFolder } from './engines.js';
import { checkEffectsOnACube, checkKindsOfMeshes, checkMaterialsInAGame, checkTargetsAndValues, gameLook, middleRow } from './games.js';
import { everything } from './looks.js';

function ownProject() {
  const [from, game] = [exported(gameLook(), 'godot'), newFolder()];
  for (const name of ['addons/limn', 'look.tscn', 'materials']) fs.cpSync(join(from, name), join(game, name), { recursive: true });
  fs.writeFileSync(join(game, 'project.godot'), 'config_version=5\n');
  return game;
}

const folder = ownProject();

for (const renderer of RENDERERS) {
  test(`targets and values change while it runs in ${renderer}`, () => checkTargetsAndValues(inGodot(folder, 'targets_and_values', '', renderer).pictures));
  test(`a line follows the current camera, and keeps its color under an exposure, in ${renderer}`, () => {
    assert.deepEqual(inGodot(folder, 'graded_and_following', '', renderer).pictures.map(middleRow), ['k182 g8 r100 g8 k182', 'k82 g8 k100 g8 k282']);
  });
}

test('a material takes values, and a line follows it', () => checkMaterialsInAGame(inGodot(folder, 'materials_in_a_game').pictures));
test('a GridMap can be a target', () => assert.equal(middleRow(inGodot(folder, 'a_grid_map_as_target').pictures[0]), 'k182 g8 r100 g8 k182'));
test("Godot's language takes every built-in material and effect", () => assert.ok(inGodot(exported(everything(), 'godot'), 'parse_shaders').result > 40));
test('instanced, morphed, skinned and cut-out meshes', () => checkKindsOfMeshes(inGodot(folder, 'kinds_of_meshes').pictures));
test('smoothed normals, edges and coats are made on demand', () => checkEffectsOnACube(inGodot(folder, 'effects_on_a_cube').pictures));

test('a mesh beyond its visibility range has no line', () => {
  assert.deepEqual(inGodot(folder, 'out_of_range').pictures.map(middleRow), ['k182 g8 r100 g8 k182', 'k480']);
});

test('it follows a resize, and leaves the camera as it was', () => {
  assert.deepEqual(inGodot(folder, 'resized_and_removed').pictures.map(middleRow), ['k87 g8 r50 g8 k87', 'k95 r50 k95']);
});

test('the Inspector has the parameters, and a scene saves only those that were changed', () => {
  const { pictures, result } = inGodot(folder, 'in_the_inspector');
  assert.deepEqual(result, { range: '0.0,256.0,0.001,or_less,or_greater', color: '00ff00ff', saved: ['outline/targets', 'outline/values/width'] });
  assert.equal(middleRow(pictures[0]), 'k178 g12 r100 g12 k178');
});

test('a running game follows a new export, and keeps its targets', () => {
  const { pictures } = inGodot(ownProject(), 'following', join(exported(gameLook(20), 'godot'), 'addons/limn/looks/look'));
  assert.deepEqual(pictures.map(middleRow), ['k182 g8 r100 g8 k182', 'k170 g20 r100 g20 k170']);
});
