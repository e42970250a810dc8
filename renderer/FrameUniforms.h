#pragma once

#include "core/frame/FramePlan.h"

namespace limn {

/// The block LimnFrame of shaders/engine/frame.glsl, laid out as std140.
struct FrameUniforms {
    explicit FrameUniforms(const FramePlan& plan) {
        const View& seen = plan.view;
        const Light& light = plan.stage->light;
        const ShadowMap shadow = plan.shadow.value_or(ShadowMap());
        const auto strength = [](double intensity) { return float(glm::clamp(intensity, 0.0, 1e4)); };
        view = seen.worldToEye;
        projection = seen.projection;
        worldToShadow = shadow.worldToClip;
        eyeAndTime = {seen.eye, plan.seconds};
        rightAndNear = {seen.right, seen.nearPlane};
        upAndFar = {seen.up, seen.farPlane};
        forwardAndPixelSpan = {seen.forward, seen.pixelSpan};
        sunAndPixelScale = {sunDirection(light), seen.pixelScale};
        sunColorAndShadowTexel = {glm::vec3(light.sunColor.linear()) * strength(light.sunIntensity), shadow.texelSize};
        skyAndPanoramaTurn = {glm::vec3(light.skyColor.linear()), glm::fract(light.panoramaRotation / 360)};
        groundAndAmbient = {glm::vec3(light.groundColor.linear()), strength(light.ambientIntensity)};
        size = seen.size;
        regionOrigin = seen.region.origin;
        regionSize = seen.region.size;
        orthographic = int(seen.orthographic);
        samples = seen.samples;
    }

    glm::mat4 view, projection, worldToShadow;
    glm::vec4 eyeAndTime, rightAndNear, upAndFar, forwardAndPixelSpan;
    glm::vec4 sunAndPixelScale, sunColorAndShadowTexel, skyAndPanoramaTurn, groundAndAmbient;
    glm::vec2 size, regionOrigin, regionSize;
    int orthographic, samples;
};

} // namespace limn
