// The entry points of URP's Lit, Simple Lit and Unlit shaders. It follows the file with their inputs, or a user's own.
#ifndef LIMN_URP_FORWARD_PASS
#define LIMN_URP_FORWARD_PASS

#if defined(LIMN_URP_UNLIT)
#define LIMN_URP_FRAGMENT UnlitPassFragment
#elif defined(LIMN_URP_SIMPLE_LIT)
#define LIMN_URP_FRAGMENT LitPassFragmentSimple
#else
#define LIMN_URP_FRAGMENT LitPassFragment
#endif

struct Attributes { float4 positionOS : POSITION; float3 normalOS : NORMAL; float4 tangentOS : TANGENT; float2 texcoord : TEXCOORD0; };
struct Varyings { float2 uv : TEXCOORD0; float3 positionWS : TEXCOORD1; float3 normalWS : TEXCOORD2; float4 tangentWS : TEXCOORD3; float4 positionCS : SV_POSITION; };

Varyings LimnForwardVertex(Attributes corner) {
    Varyings sent = (Varyings)0;
    sent.uv = TRANSFORM_TEX(corner.texcoord, _BaseMap);
    sent.positionWS = TransformObjectToWorld(corner.positionOS.xyz);
    sent.normalWS = TransformObjectToWorldNormal(corner.normalOS);
#ifdef _NORMALMAP
    sent.tangentWS = float4(TransformObjectToWorldDir(corner.tangentOS.xyz), corner.tangentOS.w);
#endif
    sent.positionCS = TransformObjectToHClip(corner.positionOS.xyz);
    return sent;
}
Varyings LitPassVertex(Attributes corner) { return LimnForwardVertex(corner); }
Varyings LitPassVertexSimple(Attributes corner) { return LimnForwardVertex(corner); }
Varyings UnlitPassVertex(Attributes corner) { return LimnForwardVertex(corner); }

void InitializeInputData(Varyings given, float3 bump, out InputData at) {
    at = (InputData)0;
    at.positionWS = given.positionWS;
    at.normalWS = SafeNormalize(mul(bump, CreateTangentToWorld(given.normalWS, given.tangentWS.xyz, given.tangentWS.w)));
    at.viewDirectionWS = GetWorldSpaceNormalizeViewDir(given.positionWS);
    at.shadowCoord = TransformWorldToShadowCoord(given.positionWS);
    at.bakedGI = SampleSH(at.normalWS);
    at.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(given.positionCS);
}

float4 LIMN_URP_FRAGMENT(Varyings given) : SV_Target {
    SurfaceData surface;
    InputData at;
#if defined(LIMN_URP_UNLIT)
    float4 color = _BaseColor * SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, given.uv);
    color.rgb = AlphaModulate(color.rgb, AlphaDiscard(color.a, _Cutoff));
#elif defined(LIMN_URP_SIMPLE_LIT)
    InitializeSimpleLitSurfaceData(given.uv, surface);
    InitializeInputData(given, surface.normalTS, at);
    float4 color = UniversalFragmentBlinnPhong(at, surface);
#else
    InitializeStandardLitSurfaceData(given.uv, surface);
    InitializeInputData(given, surface.normalTS, at);
    float4 color = UniversalFragmentPBR(at, surface);
#endif
    return float4(color.rgb, OutputAlpha(color.a, _Surface));
}

#endif
