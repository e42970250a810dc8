// The look in a programmer's own three.js scene.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { HERE, exported, inChromium, inThree } from './engines.js';
import { ODD_NAME, checkEffectsOnACube, checkKindsOfMeshes, checkMaterialsInAGame, checkTargetsAndValues, gameLook, middleRow } from './games.js';

const folder = exported(gameLook(), 'threejs');

function game({ THREE, look, snap }) {
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color(0) });
  const camera = new THREE.OrthographicCamera(-2.4, 2.4, 1.8, -1.8, 0.1, 20);
  const red = new THREE.MeshBasicMaterial({ color: 0xff0000 });
  const square = new THREE.Mesh(new THREE.PlaneGeometry(), red);
  camera.position.z = 5;
  scene.add(square);
  return { scene, camera, red, square, show: () => snap(look.render(scene, camera, 0)) };
}

const inGame = (body) => inThree(folder, `(given) => (${body})({ ...given, ...(${game})(given) })`);

test('targets and values change while it runs', async () => {
  const { pictures, result } = await inGame(({ THREE, look, scene, square, show }) => {
    const { outline } = look.effects;
    show();
    outline.targets = [square];
    show();
    Object.assign(outline.values, { width: 30, color: new THREE.Color('white') });
    show();
    scene.add(new THREE.Mesh(new THREE.PlaneGeometry(1, 3).translate(0.9, 0, 1), new THREE.MeshBasicMaterial({ color: 0 })));
    show();
    outline.enabled = false;
    show();
    Object.assign(outline, { enabled: true }).values.width = 'wide';
    try {
      show();
    } catch (error) {
      return error.message;
    }
  });
  checkTargetsAndValues(pictures);
  assert.match(result, /'width' must be a float/);
});

test('instanced, morphed, skinned and cut-out meshes', async () => {
  const { pictures } = await inGame(({ THREE, look, scene, red, show }) => {
    const alone = (mesh) => {
      look.effects.outline.targets = [scene.clear().add(mesh)];
      show();
    };
    const eachVertex = (...numbers) => new THREE.Float32BufferAttribute(Array(4).fill(numbers).flat(), numbers.length);
    const crowd = new THREE.InstancedMesh(new THREE.PlaneGeometry(), red, 2);
    [-1, 1].forEach((x, copy) => crowd.setMatrixAt(copy, new THREE.Matrix4().makeTranslation(x, 0, 0)));
    alone(crowd);
    const morphing = Object.assign(new THREE.PlaneGeometry(), { morphAttributes: { position: [eachVertex(1, 0, 0)] }, morphTargetsRelative: true });
    alone(Object.assign(new THREE.Mesh(morphing, red), { morphTargetInfluences: [0.5] }));
    const bone = new THREE.Bone();
    const skinned = new THREE.SkinnedMesh(new THREE.PlaneGeometry().setAttribute('skinIndex', eachVertex(0, 0, 0, 0)).setAttribute('skinWeight', eachVertex(1, 0, 0, 0)), red);
    skinned.add(bone).bind(new THREE.Skeleton([bone]));
    bone.position.x = -1;
    alone(skinned);
    const map = Object.assign(new THREE.DataTexture(new Uint8Array([255, 0, 0, 255, 255, 0, 0, 0]), 2, 1), { needsUpdate: true });
    alone(new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshBasicMaterial({ map, alphaTest: 0.5 })));
  });
  checkKindsOfMeshes(pictures);
});

test('it sees what three.js draws: alpha maps, levels of detail, unseen meshes and viewports', async () => {
  const { pictures } = await inGame(({ THREE, renderer, look, scene, camera, red, square, show }) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 1 });
    Object.assign(canvas.getContext('2d'), { fillStyle: '#00ff00' }).fillRect(0, 0, 1, 1);
    const alphaMap = Object.assign(new THREE.CanvasTexture(canvas), { magFilter: THREE.NearestFilter });
    look.effects.outline.targets = [scene];
    square.material = new THREE.MeshBasicMaterial({ color: 0xff0000, alphaMap, alphaTest: 0.5 });
    show();
    square.material = red;
    const levels = new THREE.LOD().addLevel(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), red), 0).addLevel(square, 3);
    scene.add(levels, new THREE.Mesh(new THREE.PlaneGeometry(3, 3).translate(0, 0, 1), new THREE.MeshBasicMaterial({ colorWrite: false, depthWrite: false })));
    show();
    renderer.setViewport(0, 0, 240, 360);
    Object.assign(camera, { left: -1.2, right: 1.2 }).updateProjectionMatrix();
    show();
  });
  assert.deepEqual(pictures.map(middleRow), ['k182 g8 r50 g8 k232', 'k182 g8 r100 g8 k182', 'k62 g8 r100 g8 k302']);
});

test('smoothed normals, edges and coats are made on demand', async () => {
  const { pictures } = await inGame(({ THREE, look, square, show }) => {
    square.geometry = new THREE.BoxGeometry();
    for (const name of ['hull', 'wireframe', 'dissolve']) {
      look.effects[name].targets = [square];
      show();
      look.effects[name].targets = [];
    }
    show();
  });
  checkEffectsOnACube(pictures);
});

test('it follows a resize and the pixel ratio, also as a pass of a composer', async () => {
  const { pictures } = await inGame(async ({ renderer, look, scene, camera, square, show, snap }) => {
    const { EffectComposer } = await import('three/addons/postprocessing/EffectComposer.js');
    const { OutputPass } = await import('three/addons/postprocessing/OutputPass.js');
    look.effects.outline.targets = [square];
    look.render(scene, camera, 0);
    renderer.setSize(240, 180);
    show();
    renderer.setPixelRatio(2);
    show();
    const composer = new EffectComposer(renderer);
    composer.addPass(look.createPass(scene, camera));
    composer.addPass(new OutputPass());
    snap(composer.render());
  });
  assert.deepEqual(pictures.map(middleRow), ['k87 g8 r50 g8 k87', 'k174 g16 r100 g16 k174', 'k174 g16 r100 g16 k174']);
});

test('a material takes values and survives clone(), and a line follows it', async () => {
  const { pictures, result } = await inGame(async ({ THREE, look, square, show }) => {
    const { createMaterial } = await import('/materials.js');
    const first = await createMaterial('sign');
    square.material = first;
    show();
    square.material = first.clone();
    square.material.values.shift = 1;
    look.effects.outline.targets = [square];
    show();
    look.effects.outline.targets = [];
    Object.assign(square, { geometry: new THREE.SphereGeometry(0.5, 64, 32), material: await createMaterial('sign-hull-dissolve') });
    show();
    square.material.values.dissolveAmount = 0;
    show();
    return first.values.shift;
  });
  checkMaterialsInAGame(pictures);
  assert.equal(result, 0);
});

test('a WebGPURenderer gets a clear error', async () => {
  const { error, said } = await inChromium(folder, `<script type="module">
    import { createMaterial } from '/materials.js';
    import * as THREE from '/three/build/three.webgpu.js';
    const renderer = await new THREE.WebGPURenderer({ forceWebGL: true }).init();
    console.error = (words) => answer({ said: String(words) });
    renderer.render(new THREE.Mesh(new THREE.PlaneGeometry().translate(0, 0, -1), await createMaterial('sign')), new THREE.PerspectiveCamera());
  </script>`).catch((thrown) => ({ error: thrown.message }));
  assert.match(said ?? error, /needs a WebGLRenderer/);
});

test('a renderer with an output buffer maps tones once', async () => {
  const { result } = await inGame(async ({ THREE, look, scene, camera, red, square }) => {
    const own = Object.assign(new THREE.WebGLRenderer({ outputBufferType: THREE.HalfFloatType }), { toneMapping: THREE.ReinhardToneMapping });
    const second = await look.constructor.load(own);
    const middle = () => {
      const pixel = new Uint8Array(4);
      own.getContext().readPixels(150, 75, 1, 1, 0x1908, 0x1401, pixel);
      return pixel[0];
    };
    red.color.setScalar(1);
    second.effects.outline.targets = [square];
    return [middle(own.render(scene, camera)), middle(second.render(scene, camera))];
  });
  assert.deepEqual(result, [188, 188]);
});

test('dispose frees what it made', async () => {
  const { result } = await inGame(async ({ renderer, look, scene, camera, square }) => {
    look.render(scene, camera, 0); // three.js keeps what it has made for the scene
    const gl = renderer.getContext();
    const alive = new Set();
    for (const kind of ['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'Program', 'VertexArray']) {
      const [make, free] = [gl[`create${kind}`], gl[`delete${kind}`]];
      gl[`create${kind}`] = () => [...alive.add(make.call(gl))].pop();
      gl[`delete${kind}`] = (object) => alive.delete(object) && free.call(gl, object);
    }
    const second = await look.constructor.load(renderer);
    second.effects.outline.targets = [square];
    second.render(scene, camera, 0);
    const held = alive.size;
    second.dispose();
    return [held > 10, [...alive].map(String)];
  });
  assert.deepEqual(result, [true, []]);
});

test("the page shows each effect's parameters, and names as text", async () => {
  const probe = `<script type="module">
    while (!document.querySelector('summary')) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    answer({ titles: [...document.querySelectorAll('summary')].map((each) => each.textContent), width: document.querySelector('details input[type=range]').value });
  </script>`;
  const { titles, width } = await inChromium(folder, fs.readFileSync(join(folder, 'index.html'), 'utf8') + probe);
  assert.deepEqual(titles.sort(), [ODD_NAME, 'dissolve', 'hull', 'outline', 'wireframe']);
  assert.equal(width, '8');
});

test('the declarations know the parameters', () => {
  fs.symlinkSync(join(HERE, 'node_modules'), join(folder, 'node_modules'));
  fs.writeFileSync(join(folder, 'game.ts'), `import type { Look } from './look.js';
    import { createMaterial } from './materials.js';
    export async function tune({ effects }: Look) {
      (await createMaterial('sign')).values.shift = 2;
      // @ts-expect-error
      await createMaterial('none');
      effects.hull.values.units = 'pixels';
      // @ts-expect-error
      effects.outline.values.width = 'wide';
    }`);
  execFileSync(join(HERE, 'node_modules/.bin/tsc'), ['--noEmit', '--strict', '--target', 'es2022', '--module', 'es2022', '--moduleResolution', 'bundler', 'game.ts'], { cwd: folder });
});
