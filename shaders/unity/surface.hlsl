// The forward pass round a surface shader. core/dialects/shaderlab/SurfaceShader.cpp fills in the marked words.
// It follows the preprocessor, and so can use no macro.
$DECLARATIONS

struct LimnVaryings {
    float4 position : SV_POSITION;
    float3 world : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float4 tangent : TEXCOORD2;
    float4 screen : TEXCOORD3;
    float4 color : COLOR0;
    $VARYINGS
};

LimnVaryings limnVertex($APPDATA v) {
    $INPUT custom;
    $MOVE
    LimnVaryings o;
    o.position = UnityObjectToClipPos(v.vertex.xyz);
    o.world = mul(unity_ObjectToWorld, float4(v.vertex.xyz, 1)).xyz;
    o.normal = UnityObjectToWorldNormal(v.normal);
    o.tangent = $BUMPED ? float4(UnityObjectToWorldDir($TANGENT.xyz), $TANGENT.w * unity_WorldTransformParams.w) : float4(0, 0, 0, 0);
    o.screen = ComputeScreenPos(o.position);
    o.color = $COLOR;
    $SEND
    return o;
}

float4 limnFragment(LimnVaryings i, float facing : VFACE) : SV_Target {
    float3 normal = normalize(i.normal);
    float3 tangent = i.tangent.xyz;
    float3 bitangent = cross(normal, tangent) * i.tangent.w;
    float3 view = normalize(UnityWorldSpaceViewDir(i.world));
    $INPUT given;
    $OUTPUT o = ($OUTPUT)0;
    o.Normal = $BUMPED ? float3(0, 0, 1) : normal;
    $RECEIVE
    $SURFACE
    if ($BUMPED) o.Normal = normalize(tangent * o.Normal.x + bitangent * o.Normal.y + normal * o.Normal.z);

    float shadow = $SHADOW;
    UnityGI gi = (UnityGI)0;
    gi.light.color = _LightColor0.rgb;
    gi.light.dir = normalize(UnityWorldSpaceLightDir(i.world));
    gi.indirect.diffuse = $AMBIENT;
    UnityGIInput data = (UnityGIInput)0;
    data.light = gi.light;
    data.worldPos = i.world;
    data.worldViewDir = view;
    data.atten = shadow;
    data.ambient = gi.indirect.diffuse;
    $PREPARE
    float4 color = $LIGHT;
    color.rgb += $EMISSION;
    $FINISH
    return color;
}
