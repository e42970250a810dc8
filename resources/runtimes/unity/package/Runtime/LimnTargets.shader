// The renderer feature's own passes: the targets' buffer, and the search for each pixel's nearest target pixel.
Shader "Hidden/Limn/Targets" {
    HLSLINCLUDE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
    #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

    float _LimnStep;

    struct Placed { float4 position : SV_POSITION; float4 normalAndDepth : TEXCOORD0; };

    Placed place(float4 vertex : POSITION, float3 normal : NORMAL) {
        Placed placed;
        placed.position = TransformObjectToHClip(vertex.xyz);
        placed.normalAndDepth = float4(TransformObjectToWorldNormal(normal), -TransformWorldToView(TransformObjectToWorld(vertex.xyz)).z);
        return placed;
    }

    float4 store(Placed placed) : SV_Target { return float4(SafeNormalize(placed.normalAndDepth.xyz), max(placed.normalAndDepth.w, 1e-6)); }

    float4 sourceAt(float2 pixel) { return SAMPLE_TEXTURE2D_X_LOD(_BlitTexture, sampler_PointClamp, pixel / GetScaledScreenParams().xy, 0); }
    float2 pixelOf(Varyings given) { return floor(given.texcoord * GetScaledScreenParams().xy) + 0.5; }

    // A pixel's centre is never at 0, which stands for none.
    float4 seed(Varyings given) : SV_Target { return sourceAt(pixelOf(given)).w > 0 ? pixelOf(given).xyxy : float4(0, 0, 0, 0); }

    float4 flood(Varyings given) : SV_Target {
        float2 pixel = pixelOf(given), best = 0;
        float least = 1e9;
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                float2 found = sourceAt(pixel + float2(x, y) * _LimnStep).xy;
                if (found.x > 0 && distance(found, pixel) < least) {
                    least = distance(found, pixel);
                    best = found;
                }
            }
        }
        return best.xyxy;
    }
    ENDHLSL

    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off
        Pass {
            HLSLPROGRAM
            #pragma vertex place
            #pragma fragment store
            ENDHLSL
        }
        Pass {
            ZTest Always
            ZWrite Off
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment seed
            ENDHLSL
        }
        Pass {
            ZTest Always
            ZWrite Off
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment flood
            ENDHLSL
        }
    }
    Fallback Off
}
