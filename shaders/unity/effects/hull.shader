// Limn's hull for Unity's built-in pipeline. Add it as a further material to a mesh from `limn bake`.
Shader "Limn/Hull" {
    Properties {
        _Width ("Width", Range(0, 32)) = 3
        [Enum(pixels, 0, world, 1, object, 2)] _Units ("Units", Float) = 0
        _Color ("Color", Color) = (0.04, 0.04, 0.06, 1)
        [ToggleUI] _SmoothNormals ("Smooth normals", Float) = 1
        [ToggleUI] _InnerLines ("Inner lines", Float) = 1
        [NoScaleOffset] _WidthMap ("Width map", 2D) = "white" {}
        [ToggleUI] _VertexWidth ("Width by vertex color", Float) = 0
    }

    CGINCLUDE
    #define LIMN_BAKED
    #include "UnityCG.cginc"

    float _Width, _Units, _SmoothNormals, _InnerLines, _VertexWidth;
    float4 _Color;
    sampler2D _WidthMap;

    float4 mask(float4 vertex : POSITION) : SV_POSITION {
        return _InnerLines > 0 ? float4(2, 2, 2, 1) : UnityObjectToClipPos(vertex);
    }

    float4 push(appdata_full v) : SV_POSITION {
        float amount = _Width * lerp(1, v.color.r, _VertexWidth) * tex2Dlod(_WidthMap, float4(v.texcoord.xy, 0, 0)).r;
        // glTFast mirrors x, and flips y in every UV set.
        float3 local = _SmoothNormals > 0 ? float3(-v.texcoord2.x, 1 - v.texcoord2.y, v.texcoord3.x) : v.normal;
        if (_Units > 1.5) return UnityObjectToClipPos(v.vertex.xyz + normalize(local) * amount);
        float3 normal = UnityObjectToWorldNormal(local);
        float3 world = mul(unity_ObjectToWorld, v.vertex).xyz;
        if (_Units > 0.5) return UnityWorldToClipPos(world + normal * amount);
        float4 position = UnityWorldToClipPos(world);
        float4 step = mul(UNITY_MATRIX_VP, float4(normal, 0));
        float2 onScreen = (step.xy - position.xy / position.w * step.w) * _ScreenParams.xy;
        position.xy += onScreen / max(length(onScreen), 1e-9) * amount * 2 / _ScreenParams.xy * position.w;
        return position;
    }

    float4 paint() : SV_Target { return _Color; }
    ENDCG

    SubShader {
        Tags { "Queue" = "Transparent" "DisableBatching" = "True" }
        ZWrite Off
        Pass {
            ZTest Always
            ColorMask 0
            Stencil { Ref 128 WriteMask 128 Pass Replace }
            CGPROGRAM
            #pragma vertex mask
            #pragma fragment paint
            ENDCG
        }
        Pass {
            Cull Front
            Offset 1, 1
            Blend SrcAlpha OneMinusSrcAlpha
            Stencil { Ref 128 ReadMask 128 WriteMask 128 Comp NotEqual Pass Replace }
            CGPROGRAM
            #pragma target 3.0
            #pragma vertex push
            #pragma fragment paint
            ENDCG
        }
    }
}
