#pragma effect 1 stage(background)
// The project's gradient background.

uniform vec4 bottom; // @color
uniform vec4 top;    // @color

#pragma pass gradient draw(screen) blend(replace)
vec4 gradient(Fragment f) {
    // Mixed as the eye sees it; in linear light the dark end would be a thin strip.
    vec3 root = mix(sqrt(bottom.rgb), sqrt(top.rgb), f.screen.y);
    return vec4(root * root, 1.0);
}
