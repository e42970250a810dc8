// A pass without a program. core/dialects/shaderlab/FixedFunction.cpp fills in the marked words.
#pragma vertex limnVertex
#pragma fragment limnFragment
#include "Lighting.cginc"

$DECLARATIONS

struct LimnVaryings {
    float4 position : SV_POSITION;
    float2 uv : TEXCOORD0;
    float4 color : COLOR0;
    float3 shine : COLOR1;
};

LimnVaryings limnVertex(appdata_full v) {
    LimnVaryings o;
    o.position = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord.xy;
    o.color = $COLOR;
    o.shine = 0;
    if ($LIT) {
        float4 diffuse = $DIFFUSE, ambient = $AMBIENT, specular = $SPECULAR, emission = $EMISSION, shininess = $SHININESS;
        float3 normal = UnityObjectToWorldNormal(v.normal);
        float3 halfway = normalize(_WorldSpaceLightPos0.xyz + normalize(WorldSpaceViewDir(v.vertex)));
        float facing = saturate(dot(normal, _WorldSpaceLightPos0.xyz));
        float3 shine = specular.rgb * _LightColor0.rgb * sign(facing) * pow(max(dot(normal, halfway), 1e-6), 128 * shininess.x);
        o.color = float4(emission.rgb + ambient.rgb * UNITY_LIGHTMODEL_AMBIENT.rgb + diffuse.rgb * _LightColor0.rgb * facing, diffuse.a);
        o.shine = shine * $SEPARATE;
        o.color = saturate(o.color + float4(shine - o.shine, 0));
    }
    return o;
}

float4 limnFragment(LimnVaryings i) : SV_Target {
    float4 limn_primary = i.color, limn_previous = i.color, limn_texture, limn_constant;
    $STAGES
    $ALPHA_TEST
    return limn_previous + float4(i.shine, 0);
}
