// Relief from a height map, without moving a vertex.

// Moves both UV sets to where the sight line meets the relief. White is the surface, and black lies `depth` below it,
// counted in repeats of the map. `uv` is where the map is read.
void followRelief(inout Fragment f, sampler2D heights, vec2 uv, float depth) {
    const int layers = 24;
    vec3 alongX = dFdx(f.world), alongY = dFdy(f.world), area = cross(alongX, alongY), facing = unit(area);
    mat2 slopes = mat2(dFdx(uv), dFdy(uv));
    float repeat = sqrt(length(area) / max(abs(determinant(slopes)), 1e-20));
    facing *= sign(dot(facing, f.toEye));
    vec3 sideways = (facing * dot(facing, f.toEye) - f.toEye) / max(dot(facing, f.toEye), 0.15) * depth * repeat;
    // The way to the deepest point, as a move on the screen: that takes every UV set along.
    vec2 move = vec2(dot(cross(sideways, alongY), unit(area)), dot(cross(alongX, sideways), unit(area))) / max(length(area), 1e-30);
    float reached = 0.0, above = 1.0 - textureGrad(heights, uv, slopes[0], slopes[1]).r;
    for (int layer = 1; layer <= layers && above > 0.0; ++layer) {
        float next = float(layer) / float(layers);
        float left = 1.0 - textureGrad(heights, uv + slopes * move * next, slopes[0], slopes[1]).r - next;
        reached = left > 0.0 ? next : mix(reached, next, above / (above - left));
        above = left;
    }
    f.uv += mat2(dFdx(f.uv), dFdy(f.uv)) * move * reached;
    f.uv2 += mat2(dFdx(f.uv2), dFdy(f.uv2)) * move * reached;
}

// The relief's normal, in tangent space.
vec3 reliefNormal(sampler2D heights, vec2 uv, float depth) {
    vec2 apart = max(1.0 / vec2(textureSize(heights, 0)), 0.5 * fwidth(uv));
    vec2 rise = vec2(texture(heights, uv + vec2(apart.x, 0.0)).r - texture(heights, uv - vec2(apart.x, 0.0)).r,
                     texture(heights, uv + vec2(0.0, apart.y)).r - texture(heights, uv - vec2(0.0, apart.y)).r);
    return unit(vec3(-rise * depth / (2.0 * apart), 1.0));
}
