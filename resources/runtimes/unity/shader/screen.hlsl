Fragment limnFragmentOf(float2 screen) {
    limnBegin();
    Fragment f = limnFragmentAt(screen, true);
    float4 at = float4(f.screen, 0, 0), stored = limnHostDepth(at);
    float2 offset = (f.pixel - limnFrame.size / 2) * limnFrame.pixelSpan;
    float3 aside = limnFrame.right * offset.x + limnFrame.up * offset.y;
    f.pixel = screen * limnFrame.size; // a texel of a smaller buffer lies between pixels
    f.depth = stored.y;
    f.world = limnFrame.eye + limnFrame.forward * f.depth + aside * (limnFrame.orthographic ? 1 : f.depth);
    f.local = f.world;
    f.toEye = limnFrame.orthographic ? -limnFrame.forward : -limnUnit(limnFrame.forward + aside);
    f.normal = stored.x < 1 ? limnHostNormal(at).xyz : float3(0, 0, 0);
    f.smoothNormal = f.normal;
    f.uv = f.screen;
    f.uv2 = f.screen;
    f.color = 1;
    f.edges = 1;
    f.scale = 1;
    f.id = stored.x < 1 ? 1 : 0;
    return f;
}

#define LIMN_DRAW(runs, move, shade) \
    Varyings limnVertexStage(Attributes given) { \
        limnBegin(); \
        Varyings sent = Vert(given); \
        if (!runs()) sent.positionCS = limnNowhere; \
        return sent; \
    } \
    float4 limnFragmentStage(Varyings given) : SV_Target { \
        Fragment f = limnFragmentOf(given.texcoord); \
        return shade(f); \
    }
