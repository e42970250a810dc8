// Limn's stand-in for the file of this name. A shader that draws with it is a screen effect.
#ifndef LIMN_URP_BLIT
#define LIMN_URP_BLIT

TEXTURE2D(_BlitTexture);
float4 _BlitTexture_TexelSize;
static const float4 _BlitScaleBias = float4(1, 1, 0, 0), _BlitScaleBiasRt = float4(1, 1, 0, 0);
static const float _BlitMipLevel = 0;
#define _BlitTextureSize _ScreenParams.xy

struct Attributes { uint vertexID : SV_VertexID; };
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0; };

Varyings Vert(Attributes corner) {
    Varyings sent = {GetFullScreenTriangleVertexPosition(corner.vertexID), GetFullScreenTriangleTexCoord(corner.vertexID)};
    return sent;
}

float4 FragBlit(Varyings given, SamplerState reader) { return SAMPLE_TEXTURE2D(_BlitTexture, reader, given.texcoord); }
float4 FragNearest(Varyings given) : SV_Target { return FragBlit(given, sampler_PointClamp); }
float4 FragBilinear(Varyings given) : SV_Target { return FragBlit(given, sampler_LinearClamp); }

#endif
