// What effects need of a mesh beyond what a game's meshes have: smoothed normals, and coordinates for its edges.
import * as THREE from 'three';
/** @import {Geometry} from './types.js' */

const TRIANGLES = 2; // as against 1, the artist's polygons

/** @type {WeakMap<Geometry, Map<string, Geometry>>} */
const variants = new WeakMap();

/** @param {Geometry} geometry */
export function vertexCount(geometry) {
  return geometry.attributes.position.length / 3;
}

/**
 * For each vertex, the first one at its place.
 * @param {Geometry} geometry
 */
function sharedPoints(geometry) {
  const { position } = geometry.attributes;
  const step = new THREE.Box3().setFromArray(position).getSize(new THREE.Vector3()).length() * 1e-6 || 1;
  /** @type {Map<string, number>} */
  const firsts = new Map();
  return Uint32Array.from({ length: vertexCount(geometry) }, (_, vertex) => {
    const place = [0, 1, 2].map((axis) => Math.round(position[3 * vertex + axis] / step)).join();
    if (!firsts.has(place)) firsts.set(place, vertex);
    return firsts.get(place) ?? vertex;
  });
}

/**
 * The mean of the faces round each place, weighted by their angles there.
 * @param {Geometry} geometry
 */
export function smoothNormals(geometry) {
  const { index, attributes: { position, normal } } = geometry;
  const points = sharedPoints(geometry);
  const sums = new Float32Array(position.length);
  const [at, next, last, face] = Array.from({ length: 4 }, () => new THREE.Vector3());
  for (let corner = 0; corner < index.length; corner++) {
    const first = corner - (corner % 3);
    at.fromArray(position, 3 * index[corner]);
    next.fromArray(position, 3 * index[first + ((corner + 1) % 3)]).sub(at);
    last.fromArray(position, 3 * index[first + ((corner + 2) % 3)]).sub(at);
    face.crossVectors(next, last).normalize();
    at.fromArray(sums, 3 * points[index[corner]]).addScaledVector(face, next.angleTo(last)).toArray(sums, 3 * points[index[corner]]);
  }
  const normals = new Float32Array(position.length);
  points.forEach((point, vertex) => {
    at.fromArray(sums, 3 * point);
    (at.length() > 1e-4 || !normal ? at.normalize() : at.fromArray(normal, 3 * vertex)).toArray(normals, 3 * vertex);
  });
  return normals;
}

/**
 * 0 for a flat rectangle, and infinite for what is no quad. The diagonal joins corners 0 and 2.
 * @param {THREE.Vector3[]} corners
 */
function quadCost(corners) {
  const sides = corners.map((corner, index) => corners[(index + 1) % 4].clone().sub(corner).normalize());
  const turns = sides.map((side, index) => sides[(index + 3) % 4].clone().cross(side));
  const [first, second] = [turns[1].clone().normalize(), turns[3].clone().normalize()];
  const cosines = sides.map((side, index) => Math.abs(side.dot(sides[(index + 3) % 4])));
  const isQuad = first.dot(second) > 0.5 && Math.max(...cosines) <= 0.97 && turns.every((turn) => turn.dot(first) + turn.dot(second) > 0);
  return isQuad ? cosines.reduce((sum, cosine) => sum + cosine, first.distanceTo(second)) : Infinity;
}

/**
 * Pairs triangles into quads, the squarest and flattest first.
 * @param {Geometry} geometry
 * @returns {Int8Array} For each triangle, the corner at which its diagonal starts, or -1.
 */
function quadDiagonals(geometry) {
  const { index, attributes: { position, uv } } = geometry;
  const points = sharedPoints(geometry);
  /** @type {(corner: number) => number} */
  const next = (corner) => corner - (corner % 3) + ((corner + 1) % 3);
  /** @type {(a: number, b: number) => boolean} */
  const sameUv = (a, b) => !uv || (uv[2 * index[a]] === uv[2 * index[b]] && uv[2 * index[a] + 1] === uv[2 * index[b] + 1]);
  /** @type {Map<number, number>} */
  const sides = new Map();
  const pairs = [];
  for (let side = 0; side < index.length; side++) {
    const [from, to] = [points[index[side]], points[index[next(side)]]];
    const twin = sides.get(to * points.length + from);
    sides.set(from * points.length + to, side);
    if (twin === undefined || !sameUv(side, next(twin)) || !sameUv(next(side), twin)) continue;
    const cost = quadCost([next(side), next(next(side)), side, next(next(twin))].map((corner) => new THREE.Vector3().fromArray(position, 3 * index[corner])));
    if (cost < Infinity) pairs.push({ cost, both: [side, twin] });
  }
  const diagonals = new Int8Array(index.length / 3).fill(-1);
  for (const { both } of pairs.sort((a, b) => a.cost - b.cost))
    if (both.every((side) => diagonals[Math.floor(side / 3)] < 0)) for (const side of both) diagonals[Math.floor(side / 3)] = side % 3;
  return diagonals;
}

/**
 * Gives each corner a vertex of its own, with four coordinates that are each 0 along one edge.
 * @param {Geometry} geometry
 * @param {number} kind
 * @returns {Geometry}
 */
function withEdges(geometry, kind) {
  const { index } = geometry;
  const diagonals = kind === TRIANGLES ? new Int8Array(index.length / 3).fill(-1) : quadDiagonals(geometry);
  const ofTriangle = [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]];
  const ofHalfQuad = [[1, 0, 0, 1], [0, 1, 1, 0], [0, 1, 0, 1]];
  const edges = new Float32Array(4 * index.length);
  for (let corner = 0; corner < index.length; corner++) {
    const diagonal = diagonals[Math.floor(corner / 3)];
    edges.set(diagonal < 0 ? ofTriangle[corner % 3] : ofHalfQuad[(corner + 3 - diagonal) % 3], 4 * corner);
  }
  /** @param {Float32Array} values */
  const gathered = (values) => {
    const width = values.length / vertexCount(geometry);
    return new Float32Array(width * index.length).map((_, at) => values[width * index[Math.floor(at / width)] + (at % width)]);
  };
  const attributes = Object.fromEntries(Object.entries(geometry.attributes).map(([name, values]) => [name, gathered(values)]));
  return { ...geometry, attributes: { ...attributes, edges }, index: index.map((_, at) => at), morphs: geometry.morphs.map((both) => both.map(gathered)) };
}

/**
 * The geometry with what a draw reads. It is made once, and its triangles keep their order.
 * @param {Geometry} geometry
 * @param {boolean} smooth
 * @param {number} edges The kind, or 0 for none.
 * @returns {Geometry}
 */
export function variantOf(geometry, smooth, edges) {
  const addsNormals = smooth && !geometry.attributes.smoothNormal;
  const addsEdges = edges === TRIANGLES || (edges > 0 && !geometry.attributes.edges);
  if (!addsNormals && !addsEdges) return geometry;
  const made = variants.get(geometry) ?? new Map();
  const key = `${addsNormals} ${addsEdges && edges}`;
  variants.set(geometry, made);
  if (!made.has(key))
    made.set(key, addsEdges ? withEdges(variantOf(geometry, smooth, 0), edges) : { ...geometry, attributes: { ...geometry.attributes, smoothNormal: smoothNormals(geometry) } });
  return made.get(key);
}

/** @type {WeakMap<Geometry, {joints: THREE.Box3[], reaches: number[], ranges: Map<string, THREE.Box3>}>} */
const extents = new WeakMap();

/**
 * The box of the vertices that each joint moves, and each morph's longest offset.
 * @param {Geometry} geometry
 */
export function extentsOf(geometry) {
  let found = extents.get(geometry);
  if (found) return found;
  const { position, joints, weights } = geometry.attributes;
  const point = new THREE.Vector3();
  /** @type {THREE.Box3[]} */
  const boxes = [];
  weights?.forEach((weight, at) => weight > 0 && (boxes[joints[at]] ??= new THREE.Box3()).expandByPoint(point.fromArray(position, 3 * (at >> 2))));
  const reaches = geometry.morphs.map(([offsets]) => offsets.reduce((most, _, at) => (at % 3 ? most : Math.max(most, point.fromArray(offsets, at).length())), 0));
  found = { joints: boxes, reaches, ranges: new Map() };
  extents.set(geometry, found);
  return found;
}

/**
 * @param {Geometry} geometry
 * @param {number} first Among the indices.
 * @param {number} count
 */
export function boundsOfRange(geometry, first, count) {
  const { ranges } = extentsOf(geometry);
  let box = ranges.get(`${first} ${count}`);
  if (box) return box;
  box = new THREE.Box3();
  const point = new THREE.Vector3();
  for (const vertex of geometry.index.subarray(first, first + count)) box.expandByPoint(point.fromArray(geometry.attributes.position, 3 * vertex));
  ranges.set(`${first} ${count}`, box);
  return box;
}
