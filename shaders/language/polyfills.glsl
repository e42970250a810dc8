// The functions of GLSL that HLSL lacks. `NAMEOf` replaces `NAME`.

float modOf(float x, float y) { return x - y * floor(x / y); }
float asinhOf(float x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); }
float acoshOf(float x) { return log(x + sqrt(x * x - 1.0)); }
float atanhOf(float x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }

vec2 modOf(vec2 x, vec2 y) { return x - y * floor(x / y); }
vec2 asinhOf(vec2 x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); }
vec2 acoshOf(vec2 x) { return log(x + sqrt(x * x - 1.0)); }
vec2 atanhOf(vec2 x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }

vec3 modOf(vec3 x, vec3 y) { return x - y * floor(x / y); }
vec3 asinhOf(vec3 x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); }
vec3 acoshOf(vec3 x) { return log(x + sqrt(x * x - 1.0)); }
vec3 atanhOf(vec3 x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }

vec4 modOf(vec4 x, vec4 y) { return x - y * floor(x / y); }
vec4 asinhOf(vec4 x) { return sign(x) * log(abs(x) + sqrt(x * x + 1.0)); }
vec4 acoshOf(vec4 x) { return log(x + sqrt(x * x - 1.0)); }
vec4 atanhOf(vec4 x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }

mat2 inverseOf(mat2 m) { return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant(m); }
mat3 inverseOf(mat3 m) { return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m); }

// By Cayley and Hamilton.
mat4 inverseOf(mat4 m) {
    mat4 square = m * m;
    mat4 cube = square * m;
    float first = m[0].x + m[1].y + m[2].z + m[3].w;
    float second = square[0].x + square[1].y + square[2].z + square[3].w;
    float third = cube[0].x + cube[1].y + cube[2].z + cube[3].w;
    mat4 constant = mat4((first * first * first - 3.0 * first * second + 2.0 * third) / 6.0);
    return (constant - m * (0.5 * (first * first - second)) + square * first - cube) / determinant(m);
}
