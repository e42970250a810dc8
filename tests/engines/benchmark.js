// Times the exported outline against three.js's own OutlinePass, in one run of the browser.
import { exported, inThree } from './engines.js';
import { written } from './looks.js';

const look = written({ objects: [{ name: 'Cone', shape: 'cone' }], effects: [{ effect: 'outline', targets: ['Cone'] }] });

const { result } = await inThree(exported(look, 'threejs'), async ({ THREE, renderer, look }) => {
  const addon = async (name) => (await import(`three/addons/postprocessing/${name}.js`))[name];
  const [EffectComposer, RenderPass, OutlinePass, OutputPass] = await Promise.all(['EffectComposer', 'RenderPass', 'OutlinePass', 'OutputPass'].map(addon));
  const size = new THREE.Vector2(1280, 720);
  renderer.setSize(size.x, size.y);
  const scene = new THREE.Scene().add(new THREE.HemisphereLight());
  const camera = new THREE.PerspectiveCamera(45, size.x / size.y, 0.1, 100);
  const knot = new THREE.TorusKnotGeometry(0.6, 0.2, 128, 16);
  const knots = [-2.4, 0, 2.4].map((x) => new THREE.Mesh(knot, new THREE.MeshStandardMaterial()).translateX(x));
  scene.add(...knots);
  camera.position.z = 5;
  look.effects.outline.targets = [knots[1]];

  const composed = (samples, ...passes) => {
    const composer = new EffectComposer(renderer, new THREE.WebGLRenderTarget(size.x, size.y, { type: THREE.HalfFloatType, samples }));
    for (const pass of [...passes, new OutputPass()]) composer.addPass(pass);
    return () => composer.render();
  };
  const rows = [];
  for (const samples of [0, 4]) {
    const ours = composed(samples, look.createPass(scene, camera));
    const atWidth = (width) => () => ours(Object.assign(look, { antialias: samples > 0 }).effects.outline.values.width = width);
    const ways = [
      composed(samples, new RenderPass(scene, camera)),
      composed(samples, new RenderPass(scene, camera), Object.assign(new OutlinePass(size, scene, camera, [knots[1]]), { edgeThickness: 4 })),
      atWidth(4),
      atWidth(64),
    ];
    // In turns, so that a slow moment hits all alike. The first two rounds compile.
    const times = ways.map(() => []);
    for (let round = 0; round < 13; round++) {
      knots[1].rotation.y = round / 2;
      ways.forEach((draw, way) => {
        const start = performance.now();
        draw();
        renderer.getContext().readPixels(0, 0, 1, 1, 0x1908, 0x1401, new Uint8Array(4)); // waits for the frame
        times[way].push(performance.now() - start);
      });
    }
    rows.push([samples || 1, ...times.map((all) => all.slice(2).sort((a, b) => a - b)[5].toFixed(0))]);
  }
  return rows;
});

console.log('| Samples | No outline | `OutlinePass` | Limn, 4 px | Limn, 64 px |\n|---|---|---|---|---|');
for (const row of result) console.log(`| ${row.join(' | ')} |`);
