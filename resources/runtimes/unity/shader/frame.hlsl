// Unity's matrix for Limn's world. The translated code multiplies in the other order.
float4x4 limnMatrixOf(float4x4 m) {
    float4x4 columns = transpose(m);
    columns[0] = -columns[0];
    return columns;
}

void limnBegin() {
    limnFrame.view = limnMatrixOf(UNITY_MATRIX_V);
    limnFrame.projection = transpose(unity_CameraProjection);
    limnFrame.eye = _WorldSpaceCameraPos.xyz * limnMirror;
    limnFrame.right = UNITY_MATRIX_V[0].xyz * limnMirror;
    limnFrame.up = UNITY_MATRIX_V[1].xyz * limnMirror;
    limnFrame.forward = -UNITY_MATRIX_V[2].xyz * limnMirror;
    limnFrame.nearPlane = _ProjectionParams.y;
    limnFrame.farPlane = _ProjectionParams.z;
    limnFrame.orthographic = unity_OrthoParams.w > 0;
    limnFrame.size = LIMN_SIZE;
    limnFrame.regionSize = LIMN_SIZE;
    limnFrame.pixelSpan = 2 / (abs(unity_CameraProjection[1][1]) * LIMN_SIZE.y);
    limnFrame.pixelScale = 1;
    limnFrame.samples = 1;
    limnFrame.time = _Time.y;
    limnFrame.sunDirection = LIMN_SUN_DIRECTION * limnMirror;
    limnFrame.sunColor = LIMN_SUN_COLOR;
    limnFrame.skyColor = unity_AmbientSky.rgb;
    limnFrame.groundColor = unity_AmbientGround.rgb;
    limnFrame.ambientIntensity = 1;
    limnLoad();
}

Fragment limnFragmentAt(float2 screen, bool front) {
    Fragment f = (Fragment)0;
    f.pixel = floor(screen * limnFrame.size) + 0.5;
    f.screen = f.pixel / limnFrame.size;
    f.front = front;
    f.id = 1;
#ifdef LIMN_FRAG_COORD
    gl_FragCoord = float4(f.pixel, 0, 1);
#endif
#ifdef LIMN_FRONT_FACING
    gl_FrontFacing = front;
#endif
    return f;
}

float3 limnUnit(float3 d) { return d * rsqrt(max(dot(d, d), 1e-30)); }

// A pass whose conditions fail puts all its corners here, outside the view.
static const float4 limnNowhere = float4(2, 2, 2, 1);
