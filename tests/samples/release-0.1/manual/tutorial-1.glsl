#pragma effect 1

#pragma pass paint draw(targets)
vec4 paint(Fragment f) {
    return vec4(1.0, 0.5, 0.0, 0.6);
}
