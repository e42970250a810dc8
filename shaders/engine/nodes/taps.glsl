// Goes before an effect's text, for its nodes' previews. Each node's expression is wrapped in a limnTap.

#define varying
#define flat

int limnChosen = -1;
vec3 limnShown = vec3(0.0);

#define LIMN_TAP(T, color) T limnTap(int node, T value) { if (node == limnChosen) limnShown = color; return value; }
#define LIMN_TAPS(T1, T2, T3, T4) LIMN_TAP(T1, vec3(value)) LIMN_TAP(T2, vec3(value, 0.0)) LIMN_TAP(T3, vec3(value)) LIMN_TAP(T4, vec3(value))
LIMN_TAPS(float, vec2, vec3, vec4)
LIMN_TAPS(int, ivec2, ivec3, ivec4)
LIMN_TAP(bool, vec3(value))
LIMN_TAP(Surface, value.color + value.emission)
