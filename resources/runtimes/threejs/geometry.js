// What effects need of a mesh beyond what a game's meshes have: smoothed normals, and coordinates for its edges.
import * as THREE from 'three';
/** @typedef {THREE.BufferAttribute | THREE.InterleavedBufferAttribute} Attribute */

/** @type {WeakMap<THREE.BufferGeometry, Record<string, {version: number, geometry: THREE.BufferGeometry}>>} */
const derived = new WeakMap();

/** @param {THREE.BufferGeometry} geometry */
function versionOf({ attributes: { position } }) {
  return 'data' in position ? position.data.version : position.version;
}

/**
 * @param {Attribute} attribute
 * @param {ArrayLike<number>} [vertices] Left out, all in their order.
 */
function gathered(attribute, vertices) {
  const [count, width] = [vertices?.length ?? attribute.count, attribute.itemSize];
  const numbers = new Float32Array(count * width);
  for (let at = 0; at < count; at++) for (let part = 0; part < width; part++) numbers[at * width + part] = attribute.getComponent(vertices ? vertices[at] : at, part);
  return numbers;
}

/** @param {THREE.BufferGeometry} geometry */
function cornersOf({ index, attributes: { position } }) {
  const corners = index ? index.array : new Uint32Array(position.count).map((_, at) => at);
  return corners.subarray(0, corners.length - (corners.length % 3));
}

/** @param {number} corner */
function nextCorner(corner) {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/**
 * For each vertex, the first one at its place.
 * @param {Float32Array} positions
 */
function sharedPoints(positions) {
  const box = new THREE.Box3().setFromArray(positions);
  const [least, step] = [box.min.toArray(), box.getSize(new THREE.Vector3()).length() * 1e-6 || 1];
  const cells = new Int32Array(positions.length);
  for (let at = 0; at < cells.length; at++) cells[at] = Math.round((positions[at] - least[at % 3]) / step);
  const table = new Int32Array(THREE.MathUtils.ceilPowerOfTwo(cells.length + 1)).fill(-1);
  return new Uint32Array(cells.length / 3).map((_, vertex) => {
    const x = cells[3 * vertex], y = cells[3 * vertex + 1], z = cells[3 * vertex + 2];
    for (let slot = (Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791)) >>> 4; ; slot++) {
      const known = table[(slot &= table.length - 1)];
      if (known < 0) return (table[slot] = vertex);
      if (cells[3 * known] === x && cells[3 * known + 1] === y && cells[3 * known + 2] === z) return known;
    }
  });
}

/**
 * The mean of the faces around each place, weighted by their angles there.
 * @param {THREE.BufferGeometry} geometry
 */
function smoothNormals(geometry) {
  const [corners, positions] = [cornersOf(geometry), gathered(geometry.attributes.position)];
  const points = sharedPoints(positions);
  const sums = new Float32Array(positions.length);
  const [at, next, last, face] = Array.from({ length: 4 }, () => new THREE.Vector3());
  corners.forEach((vertex, corner) => {
    at.fromArray(positions, 3 * vertex);
    next.fromArray(positions, 3 * corners[nextCorner(corner)]).sub(at);
    last.fromArray(positions, 3 * corners[nextCorner(nextCorner(corner))]).sub(at);
    at.fromArray(sums, 3 * points[vertex]).addScaledVector(face.crossVectors(next, last).normalize(), next.angleTo(last)).toArray(sums, 3 * points[vertex]);
  });
  points.forEach((point, vertex) => (at.fromArray(sums, 3 * point).length() > 1e-4 ? at.normalize() : at.setScalar(0)).toArray(positions, 3 * vertex));
  return positions;
}

/**
 * Gives the geometry the attribute `limnSmoothNormal`, and keeps that up to date.
 * @param {THREE.BufferGeometry} geometry
 */
export function addSmoothNormals(geometry) {
  const made = derived.get(geometry) ?? {};
  if (made.smooth?.version === versionOf(geometry) && geometry.hasAttribute('limnSmoothNormal')) return;
  derived.set(geometry, Object.assign(made, { smooth: { version: versionOf(geometry), geometry } }));
  const [old, normals] = [geometry.getAttribute('limnSmoothNormal'), smoothNormals(geometry)];
  if (old?.array.length === normals.length) Object.assign(old, { needsUpdate: true }).array.set(normals);
  else geometry.setAttribute('limnSmoothNormal', new THREE.BufferAttribute(normals, 3));
}

const quadSides = Array.from({ length: 4 }, () => new THREE.Vector3());
const quadTurns = Array.from({ length: 6 }, () => new THREE.Vector3());

/**
 * 0 for a flat rectangle, and infinite for what is no quad. The diagonal joins corners 0 and 2.
 * @param {Float32Array} positions
 * @param {number[]} vertices
 */
function quadCost(positions, vertices) {
  let cost = 0;
  for (let at = 0; at < 4; at++) quadSides[at].fromArray(positions, 3 * vertices[(at + 1) % 4]).sub(quadTurns[0].fromArray(positions, 3 * vertices[at])).normalize();
  for (let at = 0; at < 4; at++) {
    const cosine = Math.abs(quadSides[at].dot(quadSides[(at + 3) % 4]));
    cost += cosine > 0.97 ? Infinity : cosine;
    quadTurns[at].crossVectors(quadSides[(at + 3) % 4], quadSides[at]);
  }
  const first = quadTurns[4].copy(quadTurns[1]).normalize(), second = quadTurns[5].copy(quadTurns[3]).normalize();
  return first.dot(second) > 0.5 && quadTurns.every((turn) => turn.dot(first) + turn.dot(second) > 0) ? cost + first.distanceTo(second) : Infinity;
}

/**
 * Pairs triangles into quads, the squarest and flattest first.
 * @param {THREE.BufferGeometry} geometry
 * @param {Int8Array} diagonals For each triangle, gets the corner at which its diagonal starts.
 */
function findDiagonals(geometry, diagonals) {
  const [corners, positions, uv] = [cornersOf(geometry), gathered(geometry.attributes.position), geometry.attributes.uv];
  const points = sharedPoints(positions);
  /** @type {(a: number, b: number) => boolean} */
  const meet = (a, b) => points[corners[a]] === points[corners[b]] && (!uv || (uv.getX(corners[a]) === uv.getX(corners[b]) && uv.getY(corners[a]) === uv.getY(corners[b])));
  // The sides that start at each point, as linked lists.
  const [heads, links, twins] = [points.length, corners.length, corners.length].map((length) => new Int32Array(length).fill(-1));
  // A cost above a side's number, so that plain numbers can be sorted.
  const ranks = new Float64Array(corners.length);
  let count = 0;
  for (let side = 0; side < corners.length; side++) {
    const end = nextCorner(side);
    let twin = heads[points[corners[end]]];
    while (twin >= 0 && !(meet(twin, end) && meet(nextCorner(twin), side))) twin = links[twin];
    links[side] = heads[points[corners[side]]];
    heads[points[corners[side]]] = side;
    const cost = twin < 0 ? Infinity : quadCost(positions, [corners[end], corners[nextCorner(end)], corners[side], corners[nextCorner(nextCorner(twin))]]);
    twins[side] = twin;
    if (cost < Infinity) ranks[count++] = Math.round(cost * 1e5) * 2 ** 32 + side;
  }
  for (const rank of ranks.subarray(0, count).sort()) {
    const side = rank % 2 ** 32, twin = twins[side], own = Math.floor(side / 3), other = Math.floor(twin / 3);
    if (diagonals[own] >= 0 || diagonals[other] >= 0) continue;
    diagonals[own] = side % 3;
    diagonals[other] = twin % 3;
  }
}

/**
 * For each corner, four coordinates that are each 0 along one edge.
 * @param {THREE.BufferGeometry} geometry
 * @param {string} kind
 */
function edgeCoordinates(geometry, kind) {
  const [corners, { texcoord_4: bakedXy, texcoord_5: bakedZw }] = [cornersOf(geometry), geometry.attributes];
  const edges = new Float32Array(4 * corners.length);
  if (kind === 'polygons' && bakedXy && bakedZw) {
    corners.forEach((vertex, corner) => edges.set([bakedXy.getX(vertex), bakedXy.getY(vertex), bakedZw.getX(vertex), bakedZw.getY(vertex)], 4 * corner));
    return edges;
  }
  const diagonals = new Int8Array(corners.length / 3).fill(-1);
  if (kind === 'polygons') findDiagonals(geometry, diagonals);
  const [ofTriangle, ofHalfQuad] = [[1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1], [1, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1]];
  for (let at = 0; at < edges.length; at++) {
    const diagonal = diagonals[Math.floor(at / 12)];
    edges[at] = diagonal < 0 ? ofTriangle[at % 12] : ofHalfQuad[(at + 12 - 4 * diagonal) % 12];
  }
  return edges;
}

/**
 * A copy with the attribute `limnEdges`, in which each corner has a vertex of its own.
 * @param {THREE.BufferGeometry} geometry
 * @param {string} kind
 */
export function withEdges(geometry, kind) {
  const made = derived.get(geometry) ?? {};
  if (made[kind]?.version === versionOf(geometry) && Object.keys(geometry.attributes).every((name) => made[kind].geometry.hasAttribute(name))) return made[kind].geometry;
  made[kind]?.geometry.dispose();
  const corners = cornersOf(geometry);
  /** @param {Attribute} attribute */
  const spread = (attribute) => (attribute instanceof THREE.InstancedBufferAttribute ? attribute.clone() : new THREE.BufferAttribute(gathered(attribute, corners), attribute.itemSize));
  const { type, userData, groups, drawRange, morphTargetsRelative } = geometry;
  const copy = geometry instanceof THREE.InstancedBufferGeometry ? Object.assign(new THREE.InstancedBufferGeometry(), { instanceCount: geometry.instanceCount }) : new THREE.BufferGeometry();
  Object.assign(copy, { type, userData, groups, drawRange, morphTargetsRelative, boundingSphere: geometry.boundingSphere });
  for (const [name, attribute] of Object.entries(geometry.attributes)) copy.setAttribute(name, spread(attribute));
  copy.morphAttributes = Object.fromEntries(Object.entries(geometry.morphAttributes).map(([name, targets]) => [name, targets.map(spread)]));
  copy.setAttribute('limnEdges', new THREE.BufferAttribute(edgeCoordinates(geometry, kind), 4));
  geometry.addEventListener('dispose', () => copy.dispose());
  derived.set(geometry, Object.assign(made, { [kind]: { version: versionOf(geometry), geometry: copy } }));
  return copy;
}

/**
 * As bits: its v runs down as glTF's does, and it has colors, second UVs, tangents and smoothed normals.
 * @param {THREE.BufferGeometry} geometry
 */
export function traitsOf({ type, userData, attributes: { color, uv1, tangent, limnSmoothNormal } }) {
  return Number(!(userData.vRunsUp ?? type !== 'BufferGeometry')) | (color ? 2 : 0) | (uv1 ? 4 : 0) | (tangent ? 8 : 0) | (limnSmoothNormal ? 16 : 0);
}
