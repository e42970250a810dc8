#pragma effect 1
// A ground that shows only the shadows and the ambient occlusion that fall on it.

uniform vec4 shadowColor = vec4(0.0, 0.0, 0.0, 1.0); // @color Of a shadow that takes all the light

#pragma pass shadows draw(surface) blend(cover)
vec4 shadows(Fragment f) {
    vec3 sun = limn.sunColor * max(dot(f.normal, limn.sunDirection), 0.0), ambient = ambientLight(f.normal);
    vec3 whole = sun + ambient, left = sun * sunShadow(f) + ambient * ambientOcclusion(f);
    for (int index = 0; index < lampCount(); ++index) {
        Lamp lamp = lampAt(index, f);
        float facing = max(dot(f.normal, lamp.direction), 0.0);
        whole += lamp.unshaded * facing;
        left += lamp.color * facing;
    }
    const vec3 luminance = vec3(0.2126, 0.7152, 0.0722);
    return vec4(shadowColor.rgb, shadowColor.a * dot(whole - left, luminance) / max(dot(whole, luminance), 1e-6));
}
