// Draws the targets' buffer for the renderer feature: their normal, and their depth along the view.
Shader "Hidden/Limn/Targets" {
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off
        Pass {
            HLSLPROGRAM
            #pragma vertex place
            #pragma fragment store
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

            struct Placed { float4 position : SV_POSITION; float4 normalAndDepth : TEXCOORD0; };

            Placed place(float4 vertex : POSITION, float3 normal : NORMAL) {
                Placed placed;
                placed.position = TransformObjectToHClip(vertex.xyz);
                placed.normalAndDepth = float4(TransformObjectToWorldNormal(normal), -TransformWorldToView(TransformObjectToWorld(vertex.xyz)).z);
                return placed;
            }

            float4 store(Placed placed) : SV_Target { return float4(SafeNormalize(placed.normalAndDepth.xyz), max(placed.normalAndDepth.w, 1e-6)); }
            ENDHLSL
        }
    }
    Fallback Off
}
