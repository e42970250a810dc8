// Limn's see-through rim for Unity's built-in pipeline. Add it as a further material to a mesh from `limn bake`.
Shader "Limn/See-through" {
    Properties {
        _Color ("Color", Color) = (0.2, 0.8, 1, 0.9)
        _Power ("Power", Range(0, 8)) = 1
        _Cutoff ("Cutoff", Range(0, 1)) = 0.2
        _Inflate ("Inflate", Range(0, 0.5)) = 0
    }

    CGINCLUDE
    #define LIMN_BAKED
    #include "UnityCG.cginc"

    float _Power, _Cutoff, _Inflate;
    float4 _Color;

    struct Varyings {
        float4 position : SV_POSITION;
        float3 normal : TEXCOORD0;
        float3 toEye : TEXCOORD1;
    };

    float4 place(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
    float4 nothing() : SV_Target { return 0; }

    Varyings grow(appdata_full v) {
        // glTFast mirrors x, and flips y in every UV set.
        float3 outward = UnityObjectToWorldNormal(float3(-v.texcoord2.x, 1 - v.texcoord2.y, v.texcoord3.x));
        float3 world = mul(unity_ObjectToWorld, v.vertex).xyz + outward * max(_Inflate, 0);
        Varyings o;
        o.position = UnityWorldToClipPos(world);
        o.normal = UnityObjectToWorldNormal(v.normal);
        o.toEye = unity_OrthoParams.w > 0 ? UNITY_MATRIX_V[2].xyz : _WorldSpaceCameraPos - world;
        return o;
    }

    float4 rim(Varyings i) : SV_Target {
        float fresnel = pow(clamp(1 - dot(normalize(i.normal), normalize(i.toEye)), 1e-6, 1), _Power);
        return float4(_Color.rgb * fresnel, fresnel >= _Cutoff ? _Color.a : 0);
    }
    ENDCG

    SubShader {
        Tags { "Queue" = "Transparent" "DisableBatching" = "True" }
        ZWrite Off
        // Marks where the object shows, so that it does not count as hiding itself.
        Pass {
            ColorMask 0
            Stencil { Ref 64 WriteMask 64 Pass Replace }
            CGPROGRAM
            #pragma vertex place
            #pragma fragment nothing
            ENDCG
        }
        Pass {
            ZTest Greater
            Blend SrcAlpha OneMinusSrcAlpha
            Stencil { Ref 64 ReadMask 64 WriteMask 64 Comp NotEqual Pass Replace }
            CGPROGRAM
            #pragma vertex grow
            #pragma fragment rim
            ENDCG
        }
    }
}
