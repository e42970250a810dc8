// The view, in Limn's world. A matrix's rows here are its columns in GLSL.
float4x4 hostCamera() {
    return float4x4(UNITY_MATRIX_V[0].xyz * limnMirror, 0, UNITY_MATRIX_V[1].xyz * limnMirror, 0, UNITY_MATRIX_V[2].xyz * limnMirror, 0,
                    _WorldSpaceCameraPos.xyz * limnMirror, 1);
}
float2 hostPlanes() { return _ProjectionParams.yz; }
float hostPixelSpan() { return 2 / (abs(unity_CameraProjection[1][1]) * hostSize().y); }
float hostTime() { return _Time.y; }
bool hostOrthographic() { return unity_OrthoParams.w > 0; }

float hostSceneDepth(float2 uv) {
    float stored = limnStoredDepth(uv), along = 1 / (_ZBufferParams.z * stored + _ZBufferParams.w);
#if UNITY_REVERSED_Z
    stored = 1 - stored;
#endif
    return stored >= 1 ? 1e30 : hostOrthographic() ? lerp(_ProjectionParams.y, _ProjectionParams.z, stored) : along;
}

// A pass whose conditions fail puts all its corners here, outside the view.
static const float4 limnNowhere = float4(2, 2, 2, 1);
