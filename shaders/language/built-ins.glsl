// The functions and variables of GLSL 3.30. Each comment is the help for the function below it.
// A generic type, such as genType, stands for several: core/shader/glsl/BuiltIns.cpp lists them.

in vec4 gl_FragCoord;       // The fragment's place on the canvas, with its stored depth in z
in bool gl_FrontFacing;     // Whether this is a front face
in vec2 gl_PointCoord;      // The place within a point
in int gl_PrimitiveID;      // The triangle's number in its draw
in int gl_VertexID;         // The vertex's number
in int gl_InstanceID;       // The instance's number in its draw
out float gl_FragDepth;     // The stored depth, from 0 to 1
out vec4 gl_Position;       // The vertex in clip space
out float gl_PointSize;     // A point's side, in pixels
out float gl_ClipDistance[]; // Distances from the clip planes
struct gl_DepthRangeParameters { float near; float far; float diff; };
uniform gl_DepthRangeParameters gl_DepthRange; // The stored depths of the clip planes

// @group(Trigonometry) @alias(Degrees To Radians) Degrees as radians.
//   degrees = 90.0; The angle
genType radians(genType degrees);
// @group(Trigonometry) @alias(Radians To Degrees) Radians as degrees.
//   radians = 1.0; The angle
genType degrees(genType radians);
// @group(Trigonometry) @result(wave) @alias(Sine) The sine of an angle in radians.
//   angle = 1.0; In radians
genType sin(genType angle);
// @group(Trigonometry) @result(wave) @alias(Cosine) The cosine of an angle in radians.
//   angle = 1.0; In radians
genType cos(genType angle);
// @group(Trigonometry) @alias(Tangent) The tangent of an angle in radians.
//   angle = 1.0; In radians
genType tan(genType angle);
// @group(Trigonometry) @alias(Arcsine) The angle that has this sine, in radians.
//   x = 0.5; @range(-1, 1) The sine
genType asin(genType x);
// @group(Trigonometry) @alias(Arccosine) The angle that has this cosine, in radians.
//   x = 0.5; @range(-1, 1) The cosine
genType acos(genType x);
// @group(Trigonometry) @alias(Arctangent2, Atan2) The angle of the point (x, y), from -pi to pi.
//   y = 1.0; Up
//   x = 1.0; Across
genType atan(genType y, genType x);
// The angle that has this tangent, in radians.
genType atan(genType slope);
// The hyperbolic sine.
genType sinh(genType x);
// The hyperbolic cosine.
genType cosh(genType x);
// @group(Trigonometry) @alias(Hyperbolic Tangent) The hyperbolic tangent.
//   x = 0.5; The value
genType tanh(genType x);
// The inverse of sinh.
genType asinh(genType x);
// The inverse of cosh.
genType acosh(genType x);
// The inverse of tanh.
genType atanh(genType x);

// @group(Math) @result(power) @alias(Power) The base raised to a power. The base must not be negative.
//   base = 0.5; Not below 0
//   power = 2.0; @range(0, 8) The exponent
genType pow(genType base, genType power);
// @group(Math) @alias(Exponential) e raised to a power.
//   power = 1.0; The exponent
genType exp(genType power);
// @group(Math) @alias(Logarithm) The natural logarithm.
//   x = 2.0; Above 0
genType log(genType x);
// @group(Math) @alias(Exponential) 2 raised to a power.
//   power = 1.0; The exponent
genType exp2(genType power);
// @group(Math) @alias(Logarithm) The logarithm to base 2.
//   x = 2.0; Above 0
genType log2(genType x);
// @group(Math) @result(root) @alias(Square Root) The square root.
//   x = 0.5; Not below 0
genType sqrt(genType x);
// @group(Math) @alias(Reciprocal Square Root, Rsqrt) 1 over the square root.
//   x = 2.0; Above 0
genType inversesqrt(genType x);

// @group(Math) @result(magnitude) @alias(Absolute) The value without its sign.
//   x = 0.5; The value
genType abs(genType x);
genIType abs(genIType x);
// @group(Math) -1 below zero, 1 above it, and 0 for zero.
//   x = 0.5; The value
genType sign(genType x);
genIType sign(genIType x);
// @group(Math) @result(whole) @alias(Round Down) The nearest whole number below.
//   x = 0.5; The value
genType floor(genType x);
// @group(Math) @alias(Truncate) The whole part, toward zero.
//   x = 0.5; The value
genType trunc(genType x);
// @group(Math) @result(rounded) The nearest whole number.
//   x = 0.6; The value
genType round(genType x);
// The nearest whole number, with halves going to the even one.
genType roundEven(genType x);
// @group(Math) @alias(Ceiling, Round Up) The nearest whole number above.
//   x = 0.5; The value
genType ceil(genType x);
// @group(Math) @result(fraction) @alias(Frac, Fraction, Sawtooth) What lies above the floor, from 0 to 1.
//   x = 0.5; The value
genType fract(genType x);
// @group(Math) @result(remainder) @alias(Modulo, Fmod, Remainder) The remainder of a division, with the divisor's sign.
//   x = 0.5; The value
//   divisor = 1.0; Not 0
genType mod(genType x, genType divisor);
genType mod(genType x, float divisor);
// The fraction, with the whole part set aside. Both have the value's sign.
genType modf(genType x, out genType whole);
// @group(Math) @result(least) @alias(Minimum, Union) The smaller of two values.
//   a = 0.5; One value
//   b = 1.0; The other
genType min(genType a, genType b);
genType min(genType a, float b);
genIType min(genIType a, genIType b);
genIType min(genIType a, int b);
genUType min(genUType a, genUType b);
genUType min(genUType a, uint b);
// @group(Math) @result(most) @alias(Maximum, Intersection) The larger of two values.
//   a = 0.5; One value
//   b = 0.0; The other
genType max(genType a, genType b);
genType max(genType a, float b);
genIType max(genIType a, genIType b);
genIType max(genIType a, int b);
genUType max(genUType a, genUType b);
genUType max(genUType a, uint b);
// @group(Math) @result(clamped) @alias(Limit) The value, kept between two others.
//   x = 0.5; The value
//   low = 0.0; The least
//   high = 1.0; The most
genType clamp(genType x, genType low, genType high);
genType clamp(genType x, float low, float high);
genIType clamp(genIType x, genIType low, genIType high);
genIType clamp(genIType x, int low, int high);
genUType clamp(genUType x, genUType low, genUType high);
genUType clamp(genUType x, uint low, uint high);
// @group(Math) @result(blend) @alias(Lerp, Linear Interpolate, Blend, Mix Color) Blends from a, at 0, to b, at 1.
//   a = 0.0; The value at 0
//   b = 1.0; The value at 1
//   amount = 0.5; @range(0, 1) A mask
genType mix(genType a, genType b, genType amount);
genType mix(genType a, genType b, float amount);
// Takes b where the choice is true, and else a.
genType mix(genType a, genType b, genBType choice);
// @group(Math) @result(mask) @alias(Greater Than, Threshold, Cutoff) 0 below the edge, and 1 from there on.
//   edge = 0.5; @range(0, 1) Where it changes
//   x = 0.5; The value
genType step(genType edge, genType x);
genType step(float edge, genType x);
// @group(Math) @result(mask) @alias(Smooth Step) Rises smoothly from 0, at low, to 1, at high.
//   low = 0.0; Gives 0
//   high = 1.0; Gives 1; it must be above low
//   x = 0.5; The value
genType smoothstep(genType low, genType high, genType x);
genType smoothstep(float low, float high, genType x);
// Whether it is not a number.
genBType isnan(genType x);
// Whether it is infinite.
genBType isinf(genType x);
// A float's bits as an int.
genIType floatBitsToInt(genType x);
// A float's bits as a uint.
genUType floatBitsToUint(genType x);
// The float that has these bits.
genType intBitsToFloat(genIType bits);
// The float that has these bits.
genType uintBitsToFloat(genUType bits);

// @group(Vector) @result(reach) @alias(Magnitude) The length of a vector.
//   v = f.world; The vector
float length(genType v);
// @group(Vector) @result(apart) The distance between two points.
//   a = f.world; One point
//   b = vec3(0.0); The other
float distance(genType a, genType b);
// @group(Vector) @result(alignment) @alias(Dot Product) The dot product: for unit vectors, the cosine of their angle.
//   a = f.normal; One vector
//   b = vec3(0.0, 1.0, 0.0); The other
float dot(genType a, genType b);
// @group(Vector) @result(across) @alias(Cross Product) The cross product, which stands at right angles to both.
//   a = f.normal; One vector
//   b = vec3(0.0, 1.0, 0.0); The other
vec3 cross(vec3 a, vec3 b);
// @group(Vector) @result(direction) The vector at length 1.
//   v = f.normal; Not zero
genType normalize(genType v);
// The normal, turned round if the reference points along the incident direction.
genType faceforward(genType normal, genType incident, genType reference);
// @group(Vector) @result(reflected) @alias(Reflection) The direction after a mirror with this unit normal.
//   incident = -f.toEye; Toward the mirror
//   normal = f.normal; Of length 1
genType reflect(genType incident, genType normal);
// @group(Vector) @alias(Refraction) The direction after a surface with this ratio of refractive indices. Zero where all is reflected.
//   incident = -f.toEye; Toward the surface, of length 1
//   normal = f.normal; Of length 1
//   ratio = 0.75; @range(0.3, 1) The index outside over the index inside
genType refract(genType incident, genType normal, float ratio);

// Multiplies two matrices element by element.
mat matrixCompMult(mat a, mat b);
// A column times a row.
mat outerProduct(column c, row r);
// The matrix with rows and columns swapped.
transposed transpose(mat m);
// How much the matrix scales a volume.
float determinant(square m);
// The matrix that undoes this one.
square inverse(square m);

// For each component, whether a < b.
bvec lessThan(vec a, vec b);
bvec lessThan(ivec a, ivec b);
bvec lessThan(uvec a, uvec b);
// For each component, whether a <= b.
bvec lessThanEqual(vec a, vec b);
bvec lessThanEqual(ivec a, ivec b);
bvec lessThanEqual(uvec a, uvec b);
// For each component, whether a > b.
bvec greaterThan(vec a, vec b);
bvec greaterThan(ivec a, ivec b);
bvec greaterThan(uvec a, uvec b);
// For each component, whether a >= b.
bvec greaterThanEqual(vec a, vec b);
bvec greaterThanEqual(ivec a, ivec b);
bvec greaterThanEqual(uvec a, uvec b);
// For each component, whether the two are equal.
bvec equal(vec a, vec b);
bvec equal(ivec a, ivec b);
bvec equal(uvec a, uvec b);
bvec equal(bvec a, bvec b);
// For each component, whether the two differ.
bvec notEqual(vec a, vec b);
bvec notEqual(ivec a, ivec b);
bvec notEqual(uvec a, uvec b);
bvec notEqual(bvec a, bvec b);
// Whether some component is true.
bool any(bvec v);
// Whether every component is true.
bool all(bvec v);
// The opposite of each component.
bvec not(bvec v);

// @group(Derivative) @alias(DDX) How much the value changes toward the next pixel on the right.
//   x = f.uv.x; The value
genType dFdx(genType x);
// @group(Derivative) @alias(DDY) How much the value changes toward the next pixel above.
//   x = f.uv.y; The value
genType dFdy(genType x);
// @group(Derivative) @alias(DDXY) How much the value changes over a pixel, across and up together.
//   x = f.uv.x; The value
genType fwidth(genType x);

// Zero on most drivers. Include "limn/noise.glsl" instead.
float noise1(genType at);
// Zero on most drivers. Include "limn/noise.glsl" instead.
vec2 noise2(genType at);
// Zero on most drivers. Include "limn/noise.glsl" instead.
vec3 noise3(genType at);
// Zero on most drivers. Include "limn/noise.glsl" instead.
vec4 noise4(genType at);

// Ends a vertex of a geometry shader.
void EmitVertex();
// Ends a strip of a geometry shader.
void EndPrimitive();

// A program can declare no other sampler than sampler2D, so the other kinds are left out.

// @group(Texture) @alias(Texel Size) The texture's size in texels, at a mipmap level.
//   map = ; The texture
//   level = 0; @range(0, 10) 0 is the full size
ivec2 textureSize(sampler2D map, int level);
// @group(Texture) @result(texel) @alias(Sample Texture 2D, Image Texture, Texture Sample, Tex2D) The texture's filtered color. A bias picks a coarser or finer mipmap.
//   map = ; The texture
//   uv = f.uv; Where to read it
//   bias = 0.0; @range(-4, 4) Added to the mipmap level
vec4 texture(sampler2D map, vec2 uv);
vec4 texture(sampler2D map, vec2 uv, float bias);
// @group(Texture) @alias(Sample Texture 2D LOD) The texture's color at a mipmap level.
//   map = ; The texture
//   uv = f.uv; Where to read it
//   level = 0.0; @range(0, 10) 0 is the full size
vec4 textureLod(sampler2D map, vec2 uv, float level);
// The texture's color, filtered for these changes of uv over a pixel.
vec4 textureGrad(sampler2D map, vec2 uv, vec2 across, vec2 up);
// One texel, with no filter.
vec4 texelFetch(sampler2D map, ivec2 texel, int level);
// As texture, moved by a constant number of texels.
vec4 textureOffset(sampler2D map, vec2 uv, ivec2 offset);
vec4 textureOffset(sampler2D map, vec2 uv, ivec2 offset, float bias);
// As textureLod, moved by a constant number of texels.
vec4 textureLodOffset(sampler2D map, vec2 uv, float level, ivec2 offset);
// As textureGrad, moved by a constant number of texels.
vec4 textureGradOffset(sampler2D map, vec2 uv, vec2 across, vec2 up, ivec2 offset);
// As texelFetch, moved by a constant number of texels.
vec4 texelFetchOffset(sampler2D map, ivec2 texel, int level, ivec2 offset);
// As texture, with the place divided by its last component.
vec4 textureProj(sampler2D map, projected at);
vec4 textureProj(sampler2D map, projected at, float bias);
// As textureLod, with the place divided by its last component.
vec4 textureProjLod(sampler2D map, projected at, float level);
// As textureGrad, with the place divided by its last component.
vec4 textureProjGrad(sampler2D map, projected at, vec2 across, vec2 up);
// As textureProj, moved by a constant number of texels.
vec4 textureProjOffset(sampler2D map, projected at, ivec2 offset);
vec4 textureProjOffset(sampler2D map, projected at, ivec2 offset, float bias);
// As textureProjLod, moved by a constant number of texels.
vec4 textureProjLodOffset(sampler2D map, projected at, float level, ivec2 offset);
// As textureProjGrad, moved by a constant number of texels.
vec4 textureProjGradOffset(sampler2D map, projected at, vec2 across, vec2 up, ivec2 offset);
// The older name of texture.
vec4 texture2D(sampler2D map, vec2 uv);
vec4 texture2D(sampler2D map, vec2 uv, float bias);
// The older name of textureLod.
vec4 texture2DLod(sampler2D map, vec2 uv, float level);
// The older name of textureProj.
vec4 texture2DProj(sampler2D map, projected at);
vec4 texture2DProj(sampler2D map, projected at, float bias);
// The older name of textureProjLod.
vec4 texture2DProjLod(sampler2D map, projected at, float level);
