// The project's own scene: three.js loads it, lights it and plays it.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { sceneData, urls } from './data.js';
import { createMaterial } from './materials.js';
import { isKeyed, linearColor, numbersOf, valuesAt } from './values.js';
/** @import {Camera, Part, Plain, Values} from './types.js' */

const TONE_CURVES = { soft: THREE.LinearToneMapping, neutral: THREE.NeutralToneMapping, agx: THREE.AgXToneMapping };
const SHADOW_SIDE = 2048;

/** @param {Plain} value */
function vectorOf(value) {
  return new THREE.Vector3().fromArray(numbersOf(value));
}

/**
 * @param {THREE.Light} light
 * @param {Plain} color
 * @param {Plain} intensity
 */
function shine(light, color, intensity) {
  light.color.fromArray(linearColor(color));
  light.intensity = Math.PI * Number(intensity);
}

/**
 * @param {THREE.Light} light
 * @param {Plain} wanted
 */
function castShadows(light, wanted) {
  const { radius } = sceneData;
  const { shadow } = /** @type {THREE.DirectionalLight} */ (light);
  light.castShadow = Boolean(wanted);
  Object.assign(shadow, { normalBias: (4 * radius) / SHADOW_SIDE, radius: 3 }).mapSize.setScalar(light instanceof THREE.PointLight ? SHADOW_SIDE / 4 : SHADOW_SIDE);
  Object.assign(shadow.camera, light instanceof THREE.DirectionalLight ? { left: -radius, right: radius, bottom: -radius, top: radius, near: -3 * radius, far: 3 * radius } : { near: radius / 100, far: 4 * radius });
}

/**
 * With clip planes around the scene, and room for what effects push out.
 * @param {Camera} camera
 * @param {number} aspect
 */
function fitLens(camera, aspect) {
  const { center, radius } = sceneData;
  const distance = vectorOf(center).distanceTo(camera.position);
  camera.far = 2 * distance + 4 * radius;
  if (camera instanceof THREE.PerspectiveCamera) Object.assign(camera, { aspect, near: Math.max((distance - radius) / 4, Math.min(distance, radius) / 100) });
  else Object.assign(camera, { left: camera.bottom * aspect, right: camera.top * aspect, near: -camera.far });
  camera.updateProjectionMatrix();
}

/** @param {Record<string, Plain>} light */
function backdropOf({ background, backgroundTop }) {
  const [bottom, top] = [background, backgroundTop].map(linearColor);
  if (String(bottom) === String(top)) return new THREE.Color().fromArray(bottom);
  const rows = Array.from({ length: 256 }, (_, row) => bottom.map((channel, index) => THREE.MathUtils.lerp(Math.sqrt(channel), Math.sqrt(top[index]), row / 255) ** 2));
  const texture = new THREE.DataTexture(Uint16Array.from(rows.flat(), THREE.DataUtils.toHalfFloat), 1, rows.length, THREE.RGBAFormat, THREE.HalfFloatType);
  return Object.assign(texture, { magFilter: THREE.LinearFilter, needsUpdate: true });
}

/** @param {Values} values */
function hasKeys(values) {
  return Object.values(values).some(isKeyed);
}

export async function playScene() {
  const file = await new GLTFLoader().loadAsync(urls['scene.glb']);
  const [sun, sky, scene, target] = [new THREE.DirectionalLight(), new THREE.HemisphereLight(), new THREE.Scene(), new THREE.Vector3()];
  scene.add(file.scene, sun, sun.target, sky);
  /** @type {THREE.Object3D[]} */
  const nodes = [];
  /** @type {Map<string, THREE.Mesh[]>} */
  const wearers = new Map();
  file.scene.traverse((object) => {
    if ('limn' in object.userData) nodes[object.userData.limn] = object;
    if (!(object instanceof THREE.Mesh)) return;
    Object.assign(object, { castShadow: true, receiveShadow: true, frustumCulled: !(object instanceof THREE.SkinnedMesh) });
    wearers.set(object.material.name, wearers.get(object.material.name) ?? []).get(object.material.name)?.push(object);
  });
  wearers.delete(''); // no material was exported for these
  const materials = await Promise.all([...wearers].map(async ([name, meshes]) => {
    const material = await createMaterial(name);
    for (const mesh of meshes) Object.assign(mesh, { material, castShadow: !material.transparent });
    return material;
  }));
  /** @type {(node: THREE.Object3D, kind: Function) => THREE.Object3D[]} */
  const partsOf = (node, kind) => (node instanceof kind ? [node] : node.children.filter((child) => !('limn' in child.userData)).flatMap((child) => partsOf(child, kind)));
  const meshesOf = (/** @type {Part[]} */ parts) => parts.map(([node, slot]) => partsOf(nodes[node], THREE.Mesh)[slot]).filter(Boolean);
  const aims = Object.fromEntries(Object.entries(sceneData.aims).map(([name, { targets, exclude }]) => [name, { targets: targets && meshesOf(targets), exclude: meshesOf(exclude) }]));
  const lamps = sceneData.lamps.map(({ node }) => /** @type {THREE.Light} */ (partsOf(nodes[node], THREE.Light)[0]));
  const cameras = sceneData.cameras.map(({ values }) => (valuesAt(values, 0).projection === 'orthographic' ? new THREE.OrthographicCamera() : new THREE.PerspectiveCamera()));
  const mixer = new THREE.AnimationMixer(file.scene);
  const timeline = THREE.AnimationClip.findByName(file.animations, 'Timeline');
  if (timeline) mixer.clipAction(timeline).play();
  if (sceneData.light.panorama) scene.environment = Object.assign(await new HDRLoader().loadAsync(urls['panorama.hdr']), { mapping: THREE.EquirectangularReflectionMapping });

  /** @param {Record<string, Plain>} light */
  function setLight(light) {
    const [azimuth, elevation, turn] = [light.azimuth, light.elevation, light.panoramaRotation].map((degrees) => THREE.MathUtils.degToRad(Number(degrees)));
    sun.position.setFromSphericalCoords(sceneData.radius, Math.PI / 2 - elevation, azimuth).add(sun.target.position.fromArray(sceneData.center));
    shine(sun, light.sunColor, light.sunIntensity);
    castShadows(sun, light.shadows);
    shine(sky, light.skyColor, scene.environment ? 0 : light.ambientIntensity);
    sky.groundColor.fromArray(linearColor(light.groundColor));
    if (scene.background instanceof THREE.Texture && scene.background !== scene.environment) scene.background.dispose();
    scene.background = (light.showPanorama && scene.environment) || backdropOf(light);
    scene.environmentIntensity = Number(light.ambientIntensity);
    if (scene.background === scene.environment) Object.assign(scene, { backgroundIntensity: light.ambientIntensity, backgroundBlurriness: light.panoramaBlur });
    // Limn's panorama has its middle at -z, and three.js's at +x.
    scene.environmentRotation.y = scene.backgroundRotation.y = Math.PI / 2 + turn;
  }

  /**
   * What has no keys stays where the game puts it.
   * @param {number} seconds
   * @param {boolean} everything
   */
  function pose(seconds, everything) {
    mixer.setTime(seconds);
    for (const material of materials) material.time = seconds;
    if (everything || hasKeys(sceneData.light)) setLight(valuesAt(sceneData.light, seconds));
    sceneData.lamps.forEach(({ values }, index) => {
      if (!everything && !hasKeys(values)) return;
      const { color, intensity, shadows } = valuesAt(values, seconds);
      shine(lamps[index], color, intensity);
      castShadows(lamps[index], shadows);
    });
    sceneData.cameras.forEach(({ values }, index) => {
      if (!everything && !hasKeys(values)) return;
      const { position, target: aim, fov, height } = valuesAt(values, seconds);
      cameras[index].position.copy(vectorOf(position));
      cameras[index].lookAt(index === 0 ? target.copy(vectorOf(aim)) : vectorOf(aim));
      Object.assign(cameras[index], 'fov' in cameras[index] ? { fov } : { bottom: -Number(height) / 2, top: Number(height) / 2 });
    });
  }

  /**
   * Also sets the renderer as the project wants it. Returns what undoes that.
   * @param {number} seconds
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Vector2} size
   */
  function seek(seconds, renderer, size) {
    const { toneMapping, toneMappingExposure, shadowMap: { enabled } } = renderer;
    const light = valuesAt(sceneData.light, seconds);
    pose(seconds, false);
    for (const camera of cameras) fitLens(camera, size.x / size.y);
    renderer.shadowMap.enabled = true;
    renderer.toneMappingExposure *= 2 ** Number(light.exposure);
    if (light.toneMapping) renderer.toneMapping = TONE_CURVES[/** @type {keyof TONE_CURVES} */ (light.toneCurve)];
    else if (light.exposure) renderer.toneMapping ||= THREE.LinearToneMapping;
    return () => Object.assign(Object.assign(renderer, { toneMapping, toneMappingExposure }).shadowMap, { enabled });
  }

  pose(0, true);
  return { scene, camera: cameras[0], cameras: Object.fromEntries(sceneData.cameras.map(({ name }, index) => [name, cameras[index]])), target, aims, seek };
}
