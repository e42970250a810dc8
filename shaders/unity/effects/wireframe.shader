// Limn's wireframe for Unity's built-in pipeline. Add it as a further material to a mesh from `limn bake --edges`.
Shader "Limn/Wireframe" {
    Properties {
        _Width ("Width", Range(0, 16)) = 1.5
        _Color ("Color", Color) = (0.05, 0.06, 0.08, 1)
        _HiddenColor ("Hidden color", Color) = (0.3, 0.7, 1, 0)
        _Emission ("Emission", Color) = (0.1, 0.8, 1, 1)
        _Intensity ("Intensity", Range(0, 10)) = 0
    }

    CGINCLUDE
    #define LIMN_BAKED
    #include "UnityCG.cginc"

    float _Width, _Intensity;
    float4 _Color, _HiddenColor, _Emission;

    struct Varyings {
        float4 position : SV_POSITION;
        float4 edges : TEXCOORD0;
        float w : TEXCOORD1;
    };

    Varyings place(float4 vertex : POSITION, float2 first : TEXCOORD4, float2 second : TEXCOORD5) {
        Varyings o;
        o.position = UnityObjectToClipPos(vertex);
        o.edges = float4(first.x, 1 - first.y, second.x, 1 - second.y); // importers flip y in every UV set
        o.w = o.position.w;
        return o;
    }

    float coverage(Varyings i) {
        // Divided by w, the coordinates are linear on the screen, so their slope gives distances in pixels.
        float4 onScreen = i.edges / i.w;
        float4 perSlope = rsqrt(max(ddx(onScreen) * ddx(onScreen) + ddy(onScreen) * ddy(onScreen), 1e-36));
        float4 pixels = onScreen * perSlope, across = perSlope / i.w;
        float reach = max(_Width, 0) / 2;
        float4 sharp = saturate(reach - pixels + 0.5) - saturate(0.5 - reach - pixels);
        float4 average = min(reach / across, max(0.15, reach - 1));
        float4 clear = 1 - saturate(lerp(average, sharp, smoothstep(1.5, 4, across))) * step(1e-6, fwidth(i.edges));
        return 1 - clear.x * clear.y * clear.z * clear.w;
    }

    float4 hidden(Varyings i) : SV_Target { return float4(_HiddenColor.rgb, _HiddenColor.a * coverage(i)); }
    float4 visible(Varyings i) : SV_Target { return float4(_Color.rgb + _Emission.rgb * _Intensity, _Color.a * coverage(i)); }
    ENDCG

    SubShader {
        Tags { "Queue" = "Transparent" "DisableBatching" = "True" }
        ZWrite Off
        Blend SrcAlpha OneMinusSrcAlpha
        Pass {
            Cull Off
            ZTest Greater
            Offset -1, -1
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex place
            #pragma fragment hidden
            ENDCG
        }
        Pass {
            CGPROGRAM
            #pragma target 3.5
            #pragma vertex place
            #pragma fragment visible
            ENDCG
        }
    }
}
