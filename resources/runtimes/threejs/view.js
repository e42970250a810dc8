// A camera as it sees one image. Pixels count from the bottom left corner.
import * as THREE from 'three';

/**
 * @param {THREE.Vector2} size
 * @param {number} margin
 */
export function regionOf(size, margin = 0) {
  return new THREE.Box2(new THREE.Vector2(), size.clone()).expandByScalar(margin);
}

export class View {
  /**
   * @param {THREE.Camera} camera
   * @param {{near: number, far: number}} planes
   * @param {THREE.Vector2} size
   * @param {number} pixelScale Pixels of the image to a logical one.
   */
  constructor(camera, { near, far }, size, pixelScale) {
    this.size = size;
    this.pixelScale = pixelScale;
    this.eye = new THREE.Vector3().setFromMatrixPosition(camera.matrixWorld);
    this.turn = new THREE.Matrix4().extractRotation(camera.matrixWorld).transpose();
    this.projection = camera.projectionMatrix.clone();
    const { elements } = this.projection;
    const orthographic = elements[15] === 1;
    elements[10] = (orthographic ? 2 : far + near) / (near - far);
    elements[14] = (orthographic ? far + near : 2 * far * near) / (near - far);
    const [right, up, back] = [0, 1, 2].map((axis) => new THREE.Vector3().setFromMatrixColumn(camera.matrixWorld, axis).normalize());
    this.forward = back.negate();
    this.worldToEye = this.turn.clone().multiply(new THREE.Matrix4().makeTranslation(this.eye.clone().negate()));
    this.worldToClip = this.projection.clone().multiply(this.worldToEye);
    /** The members of `limn` in shaders/engine/values.glsl that come from the view. */
    this.values = {
      view: this.worldToEye.elements,
      projection: elements,
      eye: this.eye.toArray(),
      right: right.toArray(),
      up: up.toArray(),
      forward: this.forward.toArray(),
      nearPlane: near,
      farPlane: far,
      pixelSpan: 2 / (elements[5] * size.y),
      pixelScale,
      size: size.toArray(),
      regionSize: size.toArray(),
      orthographic: Number(orthographic),
    };
  }

  /**
   * What a pass needs to draw into the image with a margin round it.
   * @param {number} margin
   */
  canvasValues(margin) {
    const [width, height] = [this.size.x + 2 * margin, this.size.y + 2 * margin];
    const crop = new THREE.Matrix4().makeScale(this.size.x / width, this.size.y / height, 1);
    return {
      limnCanvasView: this.worldToEye.elements,
      limnCanvasProjection: this.projection.elements,
      limnCanvasCrop: crop.elements,
      limnEyeToClip: crop.clone().multiply(this.projection).multiply(this.turn).elements,
      limnPixelToClip: [2 / width, 2 / height],
    };
  }

  /**
   * The pixels that a box may cover, also beyond the image.
   * @param {THREE.Box3} bounds
   */
  areaOf({ min, max }) {
    const area = new THREE.Box2();
    const [clip, pixel] = [new THREE.Vector4(), new THREE.Vector2()];
    let behind = 0;
    for (let corner = 0; corner < 8; corner++) {
      clip.set((corner & 1 ? max : min).x, (corner & 2 ? max : min).y, (corner & 4 ? max : min).z, 1).applyMatrix4(this.worldToClip);
      behind += Number(clip.w <= 0);
      area.expandByPoint(pixel.set(clip.x, clip.y).divideScalar(clip.w).addScalar(1).multiply(this.size).divideScalar(2));
    }
    if (behind > 0) return behind === 8 ? area.makeEmpty() : regionOf(this.size, 1e6);
    return area.set(area.min.floor(), area.max.ceil()).expandByScalar(2);
  }
}
