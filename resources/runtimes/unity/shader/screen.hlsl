TEXTURE2D_FLOAT(_LimnTargets);
float _LimnReach;

float4 limnTargetAt(float2 uv) { return SAMPLE_TEXTURE2D_LOD(_LimnTargets, sampler_PointClamp, uv, 0); }
float4 hostSceneColor(float2 uv, float level) { return SAMPLE_TEXTURE2D_X_LOD(_BlitTexture, sampler_LinearClamp, uv, 0); }
bool hostIsCovered(float2 uv) { return limnTargetAt(uv).w > 0; }
float hostTargetDepth(float2 uv) { return hostIsCovered(uv) ? limnTargetAt(uv).w : 1e30; }
float3 hostTargetNormal(float2 uv) { return limnTargetAt(uv).xyz * limnMirror; }
float4 hostAim() { return float4(_LimnEverything != 0 ? 0 : 1, 0, _LimnReach, 0); }

#define LIMN_PAINT(runs) \
    Varyings limnVertexStage(Attributes given) { \
        Varyings sent = Vert(given); \
        if (!(runs)) sent.positionCS = limnNowhere; \
        return sent; \
    } \
    float4 limnFragmentStage(Varyings given) : SV_Target { return limnScreen(given.texcoord); }
