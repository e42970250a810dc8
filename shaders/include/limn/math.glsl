// Small functions of numbers, which GLSL lacks. None of them divides by zero.

// @group(Math) @alias(Clamp 01) The value, kept between 0 and 1.
//   x = 0.5; The value
float saturate(float x) { return clamp(x, 0.0, 1.0); }

// @group(Math) @alias(Clamp 01) The value, kept between 0 and 1.
//   x = vec2(0.5); The value
vec2 saturate(vec2 x) { return clamp(x, 0.0, 1.0); }

// @group(Math) @alias(Clamp 01) The value, kept between 0 and 1.
//   x = vec3(0.5); The value
vec3 saturate(vec3 x) { return clamp(x, 0.0, 1.0); }

// @group(Math) @alias(Clamp 01) The value, kept between 0 and 1.
//   x = vec4(0.5); The value
vec4 saturate(vec4 x) { return clamp(x, 0.0, 1.0); }

// @group(Math) @result(inverted) @alias(Invert, Invert Colors) 1 minus the value: the opposite of a mask or a color.
//   x = 0.25; The value
float oneMinus(float x) { return 1.0 - x; }

// @group(Math) @result(inverted) @alias(Invert, Invert Colors) 1 minus the value: the opposite of a mask or a color.
//   x = vec2(0.25); The value
vec2 oneMinus(vec2 x) { return 1.0 - x; }

// @group(Math) @result(inverted) @alias(Invert, Invert Colors) 1 minus the value: the opposite of a mask or a color.
//   x = vec3(0.25); The value
vec3 oneMinus(vec3 x) { return 1.0 - x; }

// @group(Math) @result(inverted) @alias(Invert, Invert Colors) 1 minus the value: the opposite of a mask or a color.
//   x = vec4(0.25); The value
vec4 oneMinus(vec4 x) { return 1.0 - x; }

// @group(Math) @alias(Reciprocal) A division that gives 0 where the divisor is 0.
//   x = 1.0; What is divided
//   divisor = 2.0; What divides it
float safeDivide(float x, float divisor) { return divisor == 0.0 ? 0.0 : x / divisor; }

// @group(Math) @alias(Gamma) A power that is 0 where the base is not above 0.
//   base = 0.5; The value
//   exponent = 2.0; @range(0, 8) Above 1 it darkens a mask
float safePower(float base, float exponent) { return base > 0.0 ? pow(base, exponent) : 0.0; }

// @group(Math) @alias(Unlerp, Linear Step) How far the value is on the way from one number, at 0, to another, at 1.
//   low = 0.0; Gives 0
//   high = 1.0; Gives 1
//   x = 0.5; The value
float inverseLerp(float low, float high, float x) { return high == low ? step(low, x) : (x - low) / (high - low); }

// @group(Math) @alias(Map Range, Fit) Takes a value from one range to another, and beyond its ends.
//   x = 0.5; The value
//   fromLow = 0.0; The start of its range
//   fromHigh = 1.0; The end of its range
//   toLow = -1.0; What the start becomes
//   toHigh = 1.0; What the end becomes
float remap(float x, float fromLow, float fromHigh, float toLow, float toHigh) {
    return mix(toLow, toHigh, inverseLerp(fromLow, fromHigh, x));
}

// @group(Math) @alias(Map Range, Fit) Takes a value from one range to another, and beyond its ends.
//   x = vec2(0.5); The value
//   fromLow = 0.0; The start of its range
//   fromHigh = 1.0; The end of its range
//   toLow = -1.0; What the start becomes
//   toHigh = 1.0; What the end becomes
vec2 remap(vec2 x, float fromLow, float fromHigh, float toLow, float toHigh) {
    return toLow + (x - fromLow) * safeDivide(toHigh - toLow, fromHigh - fromLow);
}

// @group(Math) @alias(Map Range, Fit) Takes a value from one range to another, and beyond its ends.
//   x = vec3(0.5); The value
//   fromLow = 0.0; The start of its range
//   fromHigh = 1.0; The end of its range
//   toLow = -1.0; What the start becomes
//   toHigh = 1.0; What the end becomes
vec3 remap(vec3 x, float fromLow, float fromHigh, float toLow, float toHigh) {
    return toLow + (x - fromLow) * safeDivide(toHigh - toLow, fromHigh - fromLow);
}

// @group(Math) @alias(Threshold, Histogram Scan) Rises smoothly from 0 to 1 as the value passes an edge.
//   x = 0.5; The value
//   edge = 0.5; @range(0, 1) Gives one half
//   softness = 0.2; @range(0, 1) The width of the rise; 0 is a hard step
float softStep(float x, float edge, float softness) {
    float t = clamp(0.5 + (x - edge) / max(softness, 1e-12), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

// @group(Math) @alias(Ease) As smoothstep, with gentler ends. Its edges may be in either order.
//   low = 0.0; Gives 0
//   high = 1.0; Gives 1
//   x = 0.5; The value
float smootherStep(float low, float high, float x) {
    float t = saturate(inverseLerp(low, high, x));
    return t * t * t * (t * (6.0 * t - 15.0) + 10.0);
}

// @group(Math) @alias(Smooth Union) The smaller of two values, with the corner between them rounded.
//   a = 0.4; One value
//   b = 0.6; The other
//   softness = 0.2; @range(0, 1) Values further apart than this do not mix
float smoothMin(float a, float b, float softness) {
    float overlap = max(softness - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * softness, 1e-12);
}

// @group(Math) @alias(Smooth Intersection) The larger of two values, with the corner between them rounded.
//   a = 0.4; One value
//   b = 0.6; The other
//   softness = 0.2; @range(0, 1) Values further apart than this do not mix
float smoothMax(float a, float b, float softness) { return -smoothMin(-a, -b, softness); }

// @group(Math) @alias(Snap, Quantize) The nearest multiple of a step.
//   x = 0.6; The value
//   size = 0.25; @range(0, 1) The step; 0 changes nothing
float snapTo(float x, float size) { return size == 0.0 ? x : floor(x / size + 0.5) * size; }

// @group(Math) @alias(Repeat, Loop) The value, wrapped round into a range.
//   x = limn.time; The value
//   low = 0.0; The start of the range
//   high = 1.0; Its end
float wrapInto(float x, float low, float high) { return mix(low, high, fract(safeDivide(x - low, high - low))); }

// @group(Wave) @alias(Sine Time, Pulse, Oscillate) Swings smoothly from 0 to 1 and back, once in each unit.
//   x = limn.time; Counts the swings
float sineWave(float x) { return 0.5 - 0.5 * cos(6.2831853 * fract(x)); }

// @group(Wave) @alias(Ping Pong, Zigzag) Goes straight from 0 to 1 and back, once in each unit.
//   x = limn.time; Counts the swings
float triangleWave(float x) { return 1.0 - abs(2.0 * fract(x) - 1.0); }

// @group(Wave) @alias(Blink) 1 for the first part of each unit, and 0 for the rest.
//   x = limn.time; Counts the blinks
//   duty = 0.5; @range(0, 1) The share that is 1
float squareWave(float x, float duty) { return 1.0 - step(duty, fract(x)); }
