layout(location = 0) out vec4 limnColorOut;
#ifdef LIMN_IDS
layout(location = 1) out vec4 limnIdOut;
#endif
#ifdef LIMN_NORMALS
layout(location = 2) out vec4 limnNormalOut;
#endif
