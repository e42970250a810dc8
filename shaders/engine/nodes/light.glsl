vec3 shine(Fragment f, Surface s, Light l) {
    float facing = max(dot(s.normal, l.direction), 0.0);
    return s.color * l.color * (l.shadow * facing);
}
