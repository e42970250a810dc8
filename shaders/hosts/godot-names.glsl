// Godot's own names, as far as the export uses them.
mat4 MODEL_MATRIX, VIEW_MATRIX, INV_VIEW_MATRIX, PROJECTION_MATRIX, INV_PROJECTION_MATRIX;
vec4 COLOR, CUSTOM0, CUSTOM1;
vec3 VERTEX, NORMAL, TANGENT, BINORMAL, ALBEDO, EMISSION, BACKLIGHT, LIGHT, LIGHT_COLOR, SPECULAR_LIGHT;
vec2 UV, UV2, SCREEN_UV, VIEWPORT_SIZE;
float ALPHA, METALLIC, ROUGHNESS, SPECULAR, AO, CLEARCOAT, CLEARCOAT_ROUGHNESS, ANISOTROPY, RIM, RIM_TINT, ATTENUATION, TIME, PI;
bool FRONT_FACING, LIGHT_IS_DIRECTIONAL;

// resources/runtimes/godot/addons/limn/limn.gdshaderinc defines these,
vec3 limnFromEngine(vec3 color);
vec3 limnToEngine(vec3 color);
vec3 limnDecode(vec3 color);
vec2 limnPlanes(mat4 unproject);
float limnUnpackDepth(vec3 digits);
uniform float LIMN_SKY;

// and the runtime these, when it puts a pass into a shader.
uniform bool LIMN_PACKED_DEPTH, LIMN_UNSHADED;
uniform float LIMN_BIAS;
mat4 LIMN_TO_WORLD;
float LIMN_ALPHA;
