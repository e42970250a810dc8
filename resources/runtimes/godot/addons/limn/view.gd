extends RefCounted
## A camera as it sees one image. Pixels count from the bottom left corner.

const EVERYWHERE: Rect2 = Rect2(-1e6, -1e6, 2e6, 2e6)

var size: Vector2i
var eye: Transform3D
## Pixels of the image to a logical one.
var pixel_scale: float
var _projection: Projection
var _to_clip: Projection
var _planes: Vector2


## [param planes] are the near and the far one, in place of the projection's.
func _init(placed: Transform3D, projection: Projection, planes: Vector2, scale: float) -> void:
	eye = placed.orthonormalized()
	pixel_scale = scale
	_planes = planes
	_projection = projection
	var sum: float = planes.x + planes.y
	var is_flat: bool = projection.is_orthogonal()
	_projection.z.z = (2.0 if is_flat else sum) / (planes.x - planes.y)
	_projection.w.z = (sum if is_flat else 2 * planes.x * planes.y) / (planes.x - planes.y)
	_to_clip = _projection * Projection(eye.inverse())


## The image with a margin round it.
func region(margin: int) -> Rect2:
	return Rect2(Vector2.ZERO, size).grow(margin)


## What a pass needs to draw into that region.
func values(margin: int) -> Dictionary:
	var canvas: Vector2 = region(margin).size
	var share: Vector2 = Vector2(size) / canvas
	var crop: Projection = Projection(Transform3D().scaled(Vector3(share.x, share.y, 1)))
	return {
		"view": Projection(eye.inverse()),
		"projection": _projection,
		"eye": eye.origin,
		"right": eye.basis.x,
		"up": eye.basis.y,
		"forward": -eye.basis.z,
		"nearPlane": _planes.x,
		"farPlane": _planes.y,
		"pixelSpan": 2 / (_projection.y.y * size.y),
		"pixelScale": pixel_scale,
		"size": Vector2(size),
		"regionSize": Vector2(size),
		"orthographic": _projection.is_orthogonal(),
		"limnCanvasView": Projection(eye.inverse()),
		"limnCanvasProjection": _projection,
		"limnCanvasCrop": crop,
		"limnEyeToClip": crop * _projection * Projection(Transform3D(eye.basis.transposed())),
		"limnPixelToClip": Vector2(2, 2) / canvas,
	}


## The pixels that a box may cover, also beyond the image.
func area_of(bounds: AABB) -> Rect2:
	var low: Vector2 = Vector2.INF
	var high: Vector2 = -Vector2.INF
	var behind: int = 0
	for corner: int in 8:
		var point: Vector3 = bounds.get_endpoint(corner)
		var clip: Vector4 = _to_clip * Vector4(point.x, point.y, point.z, 1)
		var pixel: Vector2 = (Vector2(clip.x, clip.y) / clip.w + Vector2.ONE) * Vector2(size) / 2
		behind += int(clip.w <= 0)
		low = low.min(pixel.floor())
		high = high.max(pixel.ceil())
	if behind:
		return Rect2() if behind == 8 else EVERYWHERE
	return Rect2(low, high - low).grow(2).intersection(EVERYWHERE)
