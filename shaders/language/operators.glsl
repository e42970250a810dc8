// GLSL's operators, constructors and swizzles, as the node editor offers them. No shader calls these: a new node is
// the returned expression, with each argument's default in its place. `@result` suggests a name for its value.

// @group(Math) @alias(Plus, Sum, +) @result(sum) The two added.
//   a = 0.0;
//   b = 0.0;
float add(float a, float b) { return a + b; }
// @group(Math) @alias(Minus, -) @result(difference) The first less the second.
//   a = 1.0;
//   b = 0.0;
float subtract(float a, float b) { return a - b; }
// @group(Math) @alias(Times, Scale, *) @result(product) The two multiplied.
//   a = 1.0;
//   b = 1.0;
float multiply(float a, float b) { return a * b; }
// @group(Math) @alias(/) @result(ratio) The first divided by the second.
//   a = 1.0;
//   b = 2.0;
float divide(float a, float b) { return a / b; }
// @group(Math) @result(negated) With the opposite sign.
//   a = f.uv.x;
float negate(float a) { return -a; }

// @group(Logic) @alias(Comparison, <) @result(isLess) Whether the first is less than the second.
//   a = 0.0;
//   b = 0.5;
bool less(float a, float b) { return a < b; }
// @group(Logic) @alias(Comparison, >) @result(isGreater) Whether the first is greater than the second.
//   a = 1.0;
//   b = 0.5;
bool greater(float a, float b) { return a > b; }
// @group(Logic) @alias(Comparison) @result(isEqual) Whether the two are the same.
bool equals(float a, float b) { return a == b; }
// @group(Logic) @result(both) Whether both hold.
//   a = true;
//   b = true;
bool and(bool a, bool b) { return a && b; }
// @group(Logic) @result(either) Whether one or both hold.
bool or(bool a, bool b) { return a || b; }
// @group(Logic) @alias(Branch, If, Switch) @result(chosen) One of two values.
//   condition = true;
//   ifTrue = 1.0;
float select(bool condition, float ifTrue, float ifFalse) { return condition ? ifTrue : ifFalse; }

// @group(Value) @alias(Float, Constant, Value) @result(amount) A number.
//   value = 0.5;
float number(float value) { return value; }
// @group(Value) @alias(Color, RGB, Constant) @result(paintColor) A color.
//   value = vec3(0.8, 0.3, 0.1);
vec3 color(vec3 value) { return value; }
// @group(Value) @alias(Combine, Append, Vec2) @result(pair) Two numbers as one value.
vec2 vector2(float x, float y) { return vec2(x, y); }
// @group(Value) @alias(Combine, Append, Vec3, Combine XYZ) @result(vector) Three numbers as one value.
vec3 vector3(float x, float y, float z) { return vec3(x, y, z); }
// @group(Value) @alias(Combine, Append, Vec4) @result(quad) Four numbers as one value.
//   w = 1.0;
vec4 vector4(float x, float y, float z, float w) { return vec4(x, y, z, w); }
// @group(Value) @alias(Combine, Append, RGBA) @result(rgba) A color and its alpha as one value.
//   xyz = vec3(f.uv, 0.0);
//   w = 1.0;
vec4 withAlpha(vec3 xyz, float w) { return vec4(xyz, w); }

// @group(Channel) @alias(Split, Separate, Swizzle, Red, U) @result(x) The first component.
//   value = f.world;
float splitX(vec3 value) { return value.x; }
// @group(Channel) @alias(Split, Separate, Swizzle, Green, V, Height) @result(y) The second component.
//   value = f.world;
float splitY(vec3 value) { return value.y; }
// @group(Channel) @alias(Split, Separate, Swizzle, Blue) @result(z) The third component.
//   value = f.world;
float splitZ(vec3 value) { return value.z; }
// @group(Channel) @alias(Split, Separate, Swizzle, W) @result(alpha) The fourth component.
//   value = f.color;
float splitAlpha(vec4 value) { return value.a; }
// @group(Channel) @alias(Split, Swizzle, Top view, XZ) @result(ground) A position as seen from above.
//   value = f.world;
vec2 groundPlane(vec3 value) { return value.xz; }

// @group(Logic) @alias(Clip, Alpha clip, Cutout) Leaves a hole where the condition holds.
void discardWhen(bool when) { if (when) discard; }
// @group(Value) @alias(Custom function, Expression, Script, Loop) Statements of your own.
void code() { { /* Double-click to write. */ } }
