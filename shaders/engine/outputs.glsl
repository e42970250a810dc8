// A game's engine runs a pass for each of these, so there the others are plain variables.
#ifndef LIMN_HOSTED
layout(location = 0) out vec4 limnColorOut;
#ifdef LIMN_IDS
layout(location = 1) out vec4 limnIdOut;
#endif
#ifdef LIMN_NORMALS
layout(location = 2) out vec4 limnNormalOut;
#endif
#elif defined(LIMN_IDS)
vec4 limnColorOut;
out vec4 limnIdOut;
#elif defined(LIMN_NORMALS)
vec4 limnColorOut;
out vec4 limnNormalOut;
#elif defined(LIMN_NO_COLOR)
vec4 limnColorOut;
#else
out vec4 limnColorOut;
#endif
