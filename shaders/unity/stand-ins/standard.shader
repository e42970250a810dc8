// Limn's version of Unity's shader of this name, written from its manual.
Shader "Standard" {
    Properties {
        _Color ("Color", Color) = (1, 1, 1, 1)
        _MainTex ("Albedo", 2D) = "white" {}
        _Cutoff ("Alpha Cutoff", Range(0, 1)) = 0.5
        [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        [NoScaleOffset] _MetallicGlossMap ("Metallic Map", 2D) = "white" {}
        _GlossMapScale ("Smoothness Scale", Range(0, 1)) = 1
        [NoScaleOffset] _BumpMap ("Normal Map", 2D) = "bump" {}
        _BumpScale ("Normal Scale", Float) = 1
        [NoScaleOffset] _OcclusionMap ("Occlusion", 2D) = "white" {}
        _OcclusionStrength ("Occlusion Strength", Range(0, 1)) = 1
        [HDR] [Gamma] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission Map", 2D) = "white" {}
        [HideInInspector] _SrcBlend ("Source", Float) = 1
        [HideInInspector] _DstBlend ("Target", Float) = 0
        [HideInInspector] _ZWrite ("Depth Write", Float) = 1
    }
    SubShader {
        Blend [_SrcBlend] [_DstBlend]
        ZWrite [_ZWrite]
        CGPROGRAM
        #pragma surface paint Standard keepalpha
        #pragma shader_feature _ _ALPHATEST_ON _ALPHAPREMULTIPLY_ON
        #pragma shader_feature _EMISSION
        #pragma shader_feature _METALLICGLOSSMAP
        float4 _Color, _EmissionColor;
        float _Cutoff, _Metallic, _Glossiness, _GlossMapScale, _BumpScale, _OcclusionStrength;
        sampler2D _MainTex, _MetallicGlossMap, _BumpMap, _OcclusionMap, _EmissionMap;
        struct Input { float2 uv_MainTex; };

        void paint(Input given, inout SurfaceOutputStandard surface) {
            float2 uv = given.uv_MainTex;
            float4 color = _Color * tex2D(_MainTex, uv);
            surface.Albedo = color.rgb;
            surface.Alpha = color.a;
            surface.Metallic = _Metallic;
            surface.Smoothness = _Glossiness;
            surface.Normal = UnpackScaleNormal(tex2D(_BumpMap, uv), _BumpScale);
            surface.Occlusion = LerpOneTo(tex2D(_OcclusionMap, uv).g, _OcclusionStrength);
        #ifdef _ALPHATEST_ON
            clip(color.a - _Cutoff);
        #endif
        #ifdef _METALLICGLOSSMAP
            surface.Metallic = tex2D(_MetallicGlossMap, uv).r;
            surface.Smoothness = tex2D(_MetallicGlossMap, uv).a * _GlossMapScale;
        #endif
        #ifdef _EMISSION
            surface.Emission = _EmissionColor.rgb * tex2D(_EmissionMap, uv).rgb;
        #endif
        }
        ENDCG
    }
}
