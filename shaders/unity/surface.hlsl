// The parts of the forward pass around a surface shader, which core/dialects/shaderlab/SurfaceShader.cpp puts together.
// It follows the preprocessor, and so can use no macro.

struct LimnCorner {
    float4 position : SV_POSITION;
    float3 world : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float4 tangent : TEXCOORD2;
    float4 screen : TEXCOORD3;
    float4 color : COLOR0;
};

// Each member fills the one of its name in the surface function's input.
struct LimnPoint {
    float3 worldPos, worldNormal, worldRefl, viewDir;
    float4 screenPos;
    float3 limnTangent, limnBitangent, limnNormal; // the axes of the output's normal
    float3 limnView;
    float4 limnColor;
    float limnFacing;
    bool limnIsFront;
};

// Its parameter is the mesh's where the shader has no vertex function.
void limnTypicalVertex(appdata_full mesh) {}

float2 limnTiled(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }

// The tangent is zero where the shader sets no normal.
LimnCorner limnSurfaceCorner(float3 vertex, float3 normal, float4 tangent, float4 color) {
    LimnCorner corner;
    corner.position = UnityObjectToClipPos(vertex);
    corner.world = mul(unity_ObjectToWorld, float4(vertex, 1)).xyz;
    corner.normal = UnityObjectToWorldNormal(normal);
    if (any(tangent)) corner.tangent = float4(UnityObjectToWorldDir(tangent.xyz), tangent.w * unity_WorldTransformParams.w);
    corner.screen = ComputeScreenPos(corner.position);
    corner.color = color;
    return corner;
}

LimnPoint limnSurfacePoint(LimnCorner corner, float facing, bool isBumped) {
    float3 normal = normalize(corner.normal), view = normalize(UnityWorldSpaceViewDir(corner.world));
    float3x3 axes = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (isBumped) axes = float3x3(corner.tangent.xyz, cross(normal, corner.tangent.xyz) * corner.tangent.w, normal);
    LimnPoint made = {corner.world, normal, reflect(-view, normal), mul(axes, view), corner.screen,
                      axes[0], axes[1], axes[2], view, corner.color, facing, facing > 0};
    return made;
}

float3 limnBumpedNormal(LimnPoint at, float3 normal) {
    return normalize(at.limnTangent * normal.x + at.limnBitangent * normal.y + at.limnNormal * normal.z);
}

UnityGIInput limnLightInput(LimnPoint at, float3 normal, bool hasAmbient, bool isShaded) {
    UnityGIInput data;
    data.light.color = _LightColor0.rgb;
    data.light.dir = normalize(UnityWorldSpaceLightDir(at.worldPos));
    data.worldPos = at.worldPos;
    data.worldViewDir = at.limnView;
    data.atten = isShaded ? LimnAttenuation(at.worldPos) : 1;
    data.ambient = hasAmbient ? ShadeSH9(float4(normal, 1)) : 0;
    return data;
}

UnityGI limnPlainLight(UnityGIInput data) {
    UnityGI gi;
    gi.light = data.light;
    gi.indirect.diffuse = data.ambient;
    return gi;
}

float4 limnWithAmbient(float4 direct, float3 albedo, UnityGIInput data) { return direct + float4(albedo * data.ambient, 0); }
