
layout(triangles) in;
#if LIMN_STRIP_CORNERS == 1
layout(points, max_vertices = LIMN_MOST_CORNERS) out;
#elif LIMN_STRIP_CORNERS == 2
layout(line_strip, max_vertices = LIMN_MOST_CORNERS) out;
#else
layout(triangle_strip, max_vertices = LIMN_MOST_CORNERS) out;
#endif

void main() { limnUnityMain(); }
