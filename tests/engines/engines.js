// Runs Limn, Chromium and Godot, and compares their pictures.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';

export const HERE = fileURLToPath(new URL('.', import.meta.url));
export const ROOT = resolve(HERE, '../..');
export const [WIDTH, HEIGHT] = [480, 360];
const LIMN = process.env.LIMN ?? join(ROOT, 'build/limn');
const PATIENCE = 300_000; // milliseconds

const SCRATCH = fs.mkdtempSync(join(tmpdir(), 'limn-engines-'));
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 5 }));

export function newFolder() {
  return fs.mkdtempSync(join(SCRATCH, 'x'));
}

export function limn(...words) {
  return execFileSync(LIMN, words, { stdio: 'pipe', encoding: 'utf8' });
}

/** Returns the export's folder. */
export function exported(project, target) {
  const folder = join(newFolder(), target);
  limn('export', project, '--to', target, '-o', folder);
  return folder;
}

export function inLimn(project, seconds) {
  const file = join(newFolder(), 'limn.png');
  limn('render', project, '-o', file, '--size', `${WIDTH}x${HEIGHT}`, '--time', String(seconds));
  return PNG.sync.read(fs.readFileSync(file));
}

const IMPORTS = '<script type="importmap">{"imports": {"three": "/three/build/three.module.js", "three/addons/": "/three/examples/jsm/"}}</script>';
const WATCH = `<link rel="icon" href="data:,"><script>
const answer = (what) => fetch('/answer', { method: 'POST', body: JSON.stringify(what) });
console.error = (...words) => answer({ error: words.join(' ') });
onerror = (message, file, line, column, error) => answer({ error: error?.stack ?? message });
onunhandledrejection = ({ reason }) => answer({ error: reason?.stack ?? String(reason) });
</script>`;

/** Serves the folder, opens the page, and waits until that calls `answer`. */
export async function inChromium(folder, html) {
  const page = `<!doctype html>${WATCH}${IMPORTS}${html.replace(/<script type="importmap">.*?<\/script>/s, '')}`;
  const server = createServer(async (request, response) => {
    const file = request.url.startsWith('/three/') ? join(HERE, 'node_modules', request.url) : join(folder, request.url);
    if (request.url === '/answer') server.emit('answer', await new Response(request).json());
    else if (request.url === '/') response.setHeader('Content-Type', 'text/html; charset=utf-8').write(page);
    else if (fs.existsSync(file)) response.setHeader('Content-Type', 'text/javascript').write(fs.readFileSync(file));
    else response.statusCode = 404;
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const flags = ['--headless', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking', '--disable-component-update', '--no-first-run'];
  if (process.getuid() === 0) flags.push('--no-sandbox');
  const browser = spawn('chromium', [...flags, `--user-data-dir=${newFolder()}`, `http://127.0.0.1:${server.address().port}/`], { stdio: ['ignore', 'ignore', 'pipe'], detached: true });
  let complaints = '';
  browser.stderr.on('data', (text) => (complaints += text));
  const ended = once(browser, 'exit').then(() => [{ error: `it ended: ${complaints.slice(-1500)}` }]);
  try {
    const [said] = await Promise.race([ended, once(server, 'answer', { signal: AbortSignal.timeout(PATIENCE) })]);
    if (said.error) throw new Error(`in Chromium: ${said.error}`);
    return said;
  } finally {
    // With its helpers, which would go on writing into the scratch folder.
    if (browser.exitCode === null && browser.signalCode === null) process.kill(-browser.pid, 'SIGKILL');
    await ended;
    browser.stderr.destroy();
    server.closeAllConnections();
    server.close();
  }
}

export function pictureIn(dataUrl) {
  return PNG.sync.read(Buffer.from(dataUrl.split(',')[1], 'base64'));
}

/** Runs `body` in the page. It gets THREE, renderer, look, `argument`, and `snap`, which adds to the pictures. */
export async function inThree(folder, body, argument) {
  const { pictures, result } = await inChromium(folder, `<script type="module">
    import * as THREE from 'three';
    import { Look } from '/look.js';
    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.setSize(${WIDTH}, ${HEIGHT});
    const pictures = [];
    const snap = () => pictures.push(renderer.domElement.toDataURL());
    const result = await (${body})({ THREE, renderer, look: await Look.load(renderer), snap, argument: ${JSON.stringify(argument)} });
    const fault = renderer.getContext().getError();
    answer(fault ? { error: 'WebGL error ' + fault } : { pictures, result });
  </script>`);
  return { pictures: pictures.map(pictureIn), result };
}

/** Runs a function of games.gd in that project. */
export function inGodot(folder, name, argument = '', renderer = 'forward_plus') {
  const needsImport = !fs.existsSync(join(folder, '.godot')) && fs.readdirSync(folder, { recursive: true }).some((file) => file.endsWith('.import'));
  if (needsImport) execFileSync(process.env.GODOT, ['--headless', '--path', folder, '--import'], { stdio: 'ignore', timeout: PATIENCE });
  fs.copyFileSync(join(HERE, 'games.gd'), join(folder, 'games.gd'));
  // With a warm cache of Mesa's, Compatibility can crash.
  const env = { ...process.env, ...(renderer === 'gl_compatibility' && { MESA_SHADER_CACHE_DISABLE: 'true' }) };
  const words = ['--path', folder, '--rendering-method', renderer, '--audio-driver', 'Dummy', '--resolution', `${WIDTH}x${HEIGHT}`, '--script', 'games.gd', '--', name, String(argument)];
  const { stdout, stderr, status } = spawnSync(join(ROOT, 'scripts/with-display'), [process.env.GODOT, ...words], { encoding: 'utf8', timeout: PATIENCE, env, maxBuffer: 2 ** 26 });
  // After an error Godot goes on, and ends as if all were well.
  if (status !== 0 || /ERROR|leaked/.test(stderr)) throw new Error(`in Godot: ${stderr.replace(/^ +(GDScript back|\[[2-9]).*\n/gm, '').slice(0, 1500)}`);
  const pictures = [...stdout.matchAll(/^picture (.*)$/gm)].map(([, base64]) => pictureIn(`,${base64}`));
  return { pictures, result: JSON.parse(stdout.match(/^result (.*)$/m)[1]) };
}

export function colorAt({ data, width }, x, y) {
  return [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
}

/** The fraction of pixels that are within 8 of 255 of the other picture's, or of what that spans up to `slack` pixels away. */
export function shareAlike(got, wanted, slack = 0) {
  const clamp = (at, size) => Math.min(Math.max(at, 0), size - 1);
  let alike = 0;
  for (let y = 0; y < got.height; y++) {
    for (let x = 0; x < got.width; x++) {
      const near = [];
      for (let dy = -slack; dy <= slack; dy++) for (let dx = -slack; dx <= slack; dx++) near.push(colorAt(wanted, clamp(x + dx, got.width), clamp(y + dy, got.height)));
      alike += colorAt(got, x, y).every((value, channel) => near.some((color) => value >= color[channel] - 8) && near.some((color) => value <= color[channel] + 8));
    }
  }
  return alike / (got.width * got.height);
}

export const RENDERERS = ['forward_plus', 'mobile', 'gl_compatibility'];

/** The project's own scene in each engine: with its effects, and then without. */
export const PLAYERS = {
  async threejs(project, seconds) {
    const { pictures } = await inThree(exported(project, 'threejs'), async ({ look, snap, argument }) => {
      const { scene, camera } = await look.loadScene();
      look.render(scene, camera, argument);
      snap();
      for (const effect of Object.values(look.effects)) effect.enabled = false;
      look.render(scene, camera, argument);
      snap();
    }, seconds);
    return pictures;
  },
  async godot(project, seconds, renderer) {
    return inGodot(exported(project, 'godot'), 'play', seconds, renderer).pictures;
  },
};
