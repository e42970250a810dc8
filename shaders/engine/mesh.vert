// The locations are those of renderer/GpuMesh.cpp.
layout(location = 0) in vec3 limnPosition;
layout(location = 1) in vec3 limnNormal;
layout(location = 2) in vec4 limnTangent;
layout(location = 3) in vec2 limnUv;
layout(location = 4) in vec2 limnUv2;
layout(location = 5) in vec4 limnColor;
layout(location = 6) in vec4 limnJoints;
layout(location = 7) in vec4 limnWeights;
layout(location = 8) in vec3 limnSmoothNormal;
layout(location = 9) in vec4 limnEdges;
layout(location = 10) in mat3x4 limnRows;
layout(location = 13) in vec3 limnInstance; // id, first deformation texel, handedness
layout(location = 14) in vec3 limnFromEye;  // to the mesh's origin
uniform samplerBuffer limnDeformation;
uniform samplerBuffer limnMorphs;
uniform ivec2 limnMorphLayout; // morphs, vertices

uniform mat4 limnEyeToClip;
uniform vec2 limnPixelToClip;
uniform vec4 limnViewpoint; // of a shadow map: an offset from the eye, or with w = 0 a direction

limnInside out vec3 vWorld, vFromEye;
limnInside out vec2 vUv, vUv2;
limnInside out float vOne;
out vec3 vToEye, vNormal, vSmoothNormal, vLocal;
out vec4 vTangent, vColor, vEdges, vCustom;
out float vDepth, vScale;
flat out float vId;
invariant gl_Position; // later passes must land on the very same depth

// Takes normals where the matrix takes points, up to the sign of its determinant.
mat3 limnCofactors(mat3 m) { return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])); }

mat3x4 limnJoint(float joint) {
    int at = int(limnInstance.y) + limnMorphLayout.x + 3 * int(joint);
    return mat3x4(texelFetch(limnDeformation, at), texelFetch(limnDeformation, at + 1), texelFetch(limnDeformation, at + 2));
}

#ifdef LIMN_WHOLE
Vertex limnVertex;
void limnWholeMove(inout Vertex v);
#endif

void limnPlace() {
    Vertex v;
    v.local = limnPosition;
    v.localNormal = limnNormal;
    v.localSmoothNormal = limnSmoothNormal;
    vec3 tangent = limnTangent.xyz, across = unit(limnNormal);
    vec4 uvs = vec4(limnUv, limnUv2), color = limnColor;
#ifdef LIMN_MORPHED
    // Each morph has two texels a vertex: the offsets of its position and normal. After them all, those that change
    // more have three: of the tangent, both UV sets and the color. A position's w is its morph's place there, from 1.
    for (int morph = 0; morph < limnMorphLayout.x; ++morph) {
        float weight = texelFetch(limnDeformation, int(limnInstance.y) + morph).x;
        int at = 2 * (morph * limnMorphLayout.y + gl_VertexID);
        vec3 turn = weight * texelFetch(limnMorphs, at + 1).xyz;
        vec4 move = texelFetch(limnMorphs, at);
        v.local += weight * move.xyz;
        v.localNormal += turn;
        // Split vertices turn differently, which would tear a hull; only smooth ones follow.
        v.localSmoothNormal += dot(limnNormal, limnSmoothNormal) > 0.99 ? turn : vec3(0.0);
        if (move.w > 0.0) {
            at = 2 * limnMorphLayout.x * limnMorphLayout.y + 3 * ((int(move.w) - 1) * limnMorphLayout.y + gl_VertexID);
            tangent += weight * texelFetch(limnMorphs, at).xyz;
            uvs += weight * texelFetch(limnMorphs, at + 1);
            color += weight * texelFetch(limnMorphs, at + 2);
        }
    }
    color = clamp(color, min(limnColor, 0.0), max(limnColor, 1.0));
#endif
#ifdef LIMN_SKINNED
    mat3x4 skin = limnWeights.x * limnJoint(limnJoints.x) + limnWeights.y * limnJoint(limnJoints.y) +
                  limnWeights.z * limnJoint(limnJoints.z) + limnWeights.w * limnJoint(limnJoints.w);
    mat3 bend = mat3(transpose(skin));
    mat3 bendNormals = limnCofactors(bend) * sign(determinant(bend));
    v.local = vec4(v.local, 1.0) * skin;
    v.localNormal = unit(bendNormals * v.localNormal);
    v.localSmoothNormal = unit(bendNormals * v.localSmoothNormal);
    tangent = bend * tangent;
    across = bend * across;
#endif
    v.toWorld = mat4(transpose(limnRows));
    mat3 turnNormals = limnCofactors(mat3(v.toWorld)) * limnInstance.z;
    vec3 fromOrigin = v.local * mat3(limnRows);
    vec3 unmoved = v.world = fromOrigin + v.toWorld[3].xyz;
    v.normal = unit(turnNormals * v.localNormal);
    v.smoothNormal = unit(turnNormals * v.localSmoothNormal);
#ifdef LIMN_TANGENTS
    v.tangent = vec4(unit(mat3(v.toWorld) * tangent), limnTangent.w * limnInstance.z);
#else
    v.tangent = vec4(0.0);
#endif
#ifdef LIMN_COLORS
    v.color = color;
#else
    v.color = vec4(1.0);
#endif
    v.uv = uvs.xy;
    v.uv2 = uvs.zw;
    v.shift = vec2(0.0);
    v.custom = vec4(0.0);
    v.id = int(limnInstance.x);

#ifdef LIMN_UNDER_LAYERS
    limnWholeMove(v);
#endif
    limnMove(v);
#ifdef LIMN_WHOLE
    limnVertex = v;
#endif

    // No large number enters the sum, so it is as exact far from the world's origin as near it.
    vec3 fromEye = fromOrigin + limnFromEye + (v.world - unmoved);
    gl_Position = limnEyeToClip * vec4(fromEye, 1.0);
    gl_Position.xy += v.shift * limnPixelToClip * gl_Position.w;
    vWorld = v.world;
    vFromEye = fromEye;
#ifdef LIMN_CLIPPED
    gl_ClipDistance[0] = limnAboveMirror(fromEye);
#endif
#ifdef LIMN_STIPPLE
    vToEye = limnViewpoint.xyz - fromEye * limnViewpoint.w;
#else
    vToEye = limn.orthographic ? -limn.forward : -fromEye;
#endif
    vDepth = dot(fromEye, limn.forward);
    vScale = length(across * mat3(limnRows));
    vNormal = v.normal;
    vSmoothNormal = v.smoothNormal;
    vTangent = v.tangent;
    vLocal = limnPosition;
    vColor = v.color;
    vEdges = limnEdges;
    vCustom = v.custom;
    vUv = v.uv;
    vUv2 = v.uv2;
    vOne = abs(limnInstance.z); // not a constant, which a compiler would carry over itself
    vId = limnInstance.x;
#ifdef LIMN_CARRY_LIGHT
    limnCarry();
    limnCarryParameters();
#endif
}

#ifndef LIMN_WHOLE
void main() { limnPlace(); }
#endif
