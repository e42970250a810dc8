#include "renderer/UnityDraw.h"

#include "core/dialects/shaderlab/Shader.h"

#include <glm/gtc/matrix_transform.hpp>

namespace limn {
namespace {

/// Unity's world and objects are Limn's with x mirrored.
const glm::dmat4 mirror(-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

/// Sets a global of the HLSL in each stage.
struct Globals {
    const Program& program;

    void set(const std::string& name, const glm::vec4& numbers) const {
        for (const char* stage : {"limnV.", "limnG.", "limnF."})
            program.set(stage + name, numbers);
    }
    /// The translation multiplies in the other order.
    void set(const std::string& name, const glm::dmat4& matrix) const {
        for (const char* stage : {"limnV.", "limnG.", "limnF."})
            program.set(stage + name, glm::mat4(glm::transpose(matrix)));
    }
    void setTexture(const std::string& name, const glm::vec2& size) const {
        set(name + "_TexelSize", glm::vec4(1.0F / size, size));
    }
};

void setCamera(const Globals& globals, const View& view) {
    const glm::dmat4 toCamera = glm::scale(glm::dmat4(1), {1, 1, -1}) * glm::dmat4(view.worldToEye) * mirror;
    const glm::vec2 size = view.size;
    const float ratio = view.farPlane / view.nearPlane;
    globals.set("unity_CameraProjection", glm::dmat4(view.projection));
    globals.set("unity_CameraInvProjection", glm::inverse(glm::dmat4(view.projection)));
    globals.set("unity_WorldToCamera", toCamera);
    globals.set("unity_CameraToWorld", glm::inverse(toCamera));
    globals.set("_WorldSpaceCameraPos", glm::mat4(mirror) * glm::vec4(view.eye, 1));
    globals.set("_ProjectionParams", glm::vec4(1, view.nearPlane, view.farPlane, 1 / view.farPlane));
    globals.set("_ScreenParams", glm::vec4(size, 1.0F + 1.0F / size));
    globals.set("_ZBufferParams", glm::vec4(1 - ratio, ratio, (1 - ratio) / view.farPlane, ratio / view.farPlane));
    globals.set("unity_OrthoParams", glm::vec4(size * view.pixelSpan / 2.0F, 0, view.orthographic ? 1 : 0));
    globals.setTexture("_CameraDepthTexture", size);
    globals.setTexture("_CameraDepthNormalsTexture", size);
}

void setTimeAndLight(const Globals& globals, const FramePlan& plan) {
    const Light& light = plan.stage->light;
    const auto time = float(plan.seconds);
    const auto scaled = [](const Color& color, double intensity) {
        return glm::vec4(glm::vec3(color.linear()) * float(glm::clamp(intensity, 0.0, 1e4)), 1);
    };
    const glm::vec4 sky = scaled(light.skyColor, light.ambientIntensity);
    const glm::vec4 ground = scaled(light.groundColor, light.ambientIntensity);
    globals.set("_Time", time * glm::vec4(0.05, 1, 2, 3));
    globals.set("_SinTime", glm::sin(time / glm::vec4(8, 4, 2, 1)));
    globals.set("_CosTime", glm::cos(time / glm::vec4(8, 4, 2, 1)));
    globals.set("unity_DeltaTime", glm::vec4(1 / 60.0, 60, 1 / 60.0, 60));
    globals.set("_WorldSpaceLightPos0", glm::mat4(mirror) * glm::vec4(sunDirection(light), 0));
    globals.set("_LightColor0", scaled(light.sunColor, light.sunIntensity));
    globals.set("limnSunColor", scaled(light.sunColor, light.sunIntensity));
    globals.set("unity_AmbientSky", sky);
    globals.set("unity_AmbientEquator", (sky + ground) / 2.0F);
    globals.set("unity_AmbientGround", ground);
}

void setProperties(const Globals& globals, const Look& look, Uploads& uploads, const View& view) {
    for (int index = 0; index < int(look.values.size()); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        const Texture& texture = look.values[index].texture;
        const std::string name = parameter.name.toStdString();
        if (parameter.type != Parameter::Type::Texture) {
            glm::dvec4 numbers = unity::storedValue(look, index);
            if (look.effect->unity->gammaEncoded.contains(index))
                numbers = Color{numbers}.linear();
            globals.set(name, shaderValue(parameter, {numbers}, 1));
            continue;
        }
        if (globals.program.has("limnT" + name))
            globals.program.bind("limnT" + name, uploads.texture(parameter, texture));
        globals.setTexture(name, texture.image
                                     ? glm::vec2(texture.image->pixels.width(), texture.image->pixels.height())
                                     : glm::vec2(1));
        globals.set(name + "_ST", glm::vec4(1, 1, 0, 0)); // its own parameter follows, if it has one
    }
    for (const QString& name : look.effect->unity->pictureTextures)
        globals.setTexture(name.toStdString(), view.size);
}

void setMatrices(const Globals& globals, const glm::dmat4& model, const glm::dmat4& view,
                 const glm::dmat4& projection) {
    globals.set("unity_ObjectToWorld", model);
    globals.set("unity_WorldToObject", glm::inverse(model));
    globals.set("unity_WorldTransformParams", glm::vec4(0, 0, 0, glm::determinant(model) < 0 ? -1 : 1));
    globals.set("UNITY_MATRIX_V", view);
    globals.set("UNITY_MATRIX_I_V", glm::inverse(view));
    globals.set("UNITY_MATRIX_P", projection);
    globals.set("UNITY_MATRIX_VP", projection * view);
    globals.set("UNITY_MATRIX_MV", view * model);
    globals.set("UNITY_MATRIX_IT_MV", glm::transpose(glm::inverse(view * model)));
    globals.set("UNITY_MATRIX_MVP", projection * view * model);
}

} // namespace

void drawUnityPass(Device& device, const Program& program, const FramePlan& plan, const Step& step, const Draw& draw) {
    const View& view = plan.view;
    const Globals globals{program};
    const glm::dmat4 identity(1);
    const bool isShadow = step.canvas == Canvas::Shadow;
    setCamera(globals, view);
    setTimeAndLight(globals, plan);
    setProperties(globals, *draw.style.looks.back(), device.uploads, view);
    program.set("limnUnityOpaque", float(draw.style.state.blend == Blend()));
    program.set("limnUnityCrop", isShadow ? glm::mat4(1)
                                          : view.crop(view.region.grown(
                                                step.canvas == Canvas::Targets ? plan.setups[step.setup].margin : 0)));
    if (!draw.mesh) {
        setMatrices(globals, identity, identity, glm::ortho(0.0, 1.0, 0.0, 1.0, -1.0, 100.0));
        for (const float half : {0.0F, 1.0F}) {
            program.set("limnUnityHalf", half);
            device.geometry.drawScreen(program);
        }
        return;
    }
    program.set("limnUnityHasUv2", float(!draw.mesh->uv2.empty()));
    // Every stage reads the object's matrices, so each instance is a draw.
    Draw one{.mesh = draw.mesh, .ranges = draw.ranges, .instanceCount = 1};
    for (one.firstInstance = draw.firstInstance; one.firstInstance < draw.firstInstance + draw.instanceCount;
         ++one.firstInstance) {
        const Instance& instance = plan.instances[one.firstInstance];
        setMatrices(globals, mirror * glm::dmat4(glm::transpose(instance.rows)) * mirror,
                    glm::dmat4(isShadow ? plan.shadow->worldToClip : view.worldToEye) * mirror,
                    isShadow ? identity : glm::dmat4(view.projection));
        program.set("limnUnityId", instance.id);
        device.uploads.mesh(draw.mesh).draw(one, program, device.instances, device.pacing);
    }
}

} // namespace limn
