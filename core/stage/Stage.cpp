#include "core/stage/Stage.h"

#include "core/stage/Animation.h"

namespace limn {

void Stage::seek(double seconds) {
    if (!animation || std::exchange(m_seconds, seconds) == seconds)
        return;
    for (const Animation::Player& play : animation->players)
        play(*this, seconds);
    if (animation->movesNodes)
        m_pose.reset();
}

const Stage& Stage::at(double seconds) const {
    if (!animation || m_seconds == seconds)
        return *this;
    if (!m_other.stage)
        m_other.stage = std::make_shared<Stage>(*this);
    m_other.stage->seek(seconds);
    return *m_other.stage;
}

void Stage::setBackground(const Color& bottom, const std::optional<Color>& top) {
    background = bottom;
    if (backdrop && top) {
        backdrop->look.set(QStringLiteral("bottom"), bottom.srgb);
        backdrop->look.set(QStringLiteral("top"), top->srgb);
    }
}

void Stage::setPanorama(std::shared_ptr<const Panorama> chosen) {
    panorama = std::move(chosen);
    if (!shownPanorama)
        return;
    Look& look = shownPanorama->look;
    shownPanorama->enabled = light.showPanorama && panorama;
    look.set(QStringLiteral("blur"), glm::dvec4(glm::clamp(light.panoramaBlur, 0.0, 1.0)));
    look.values[look.effect->parameterIndex(QStringLiteral("image"))].texture = {
        shownPanorama->enabled ? panorama->source : nullptr, {.v = Texture::Wrap::Clamp}};
}

std::shared_ptr<const Pose> Stage::poseAt(double seconds) const {
    if (animation && animation->movesNodes && m_seconds != seconds)
        return at(seconds).poseAt(seconds);
    if (!m_pose || (seconds != m_poseSeconds && scene->isAnimated()))
        m_pose = std::make_shared<const Pose>(
            poseScene(*scene, placements, m_poseSeconds = seconds, clipTimings, nodeMoves));
    return m_pose;
}

Bounds Stage::bounds(const Pose& pose, const std::vector<int>& groups) const {
    Bounds total;
    for (size_t part = 0; part < partMaterials.size(); ++part)
        if (partMaterials[part] != notDrawn && (groups.empty() || groups[scene->parts[part].node] != 0))
            total.add(pose.partBounds[part]);
    return total;
}

} // namespace limn
