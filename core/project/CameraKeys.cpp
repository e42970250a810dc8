#include "core/project/CameraKeys.h"

#include <glm/gtc/constants.hpp>

namespace limn {
namespace {

/// Where it stands as seen from its target: azimuth and elevation in radians, then distance.
glm::dvec3 sphericalOffset(const Camera& camera) {
    const glm::dvec3 offset = camera.position - camera.target;
    return {std::atan2(offset.x, offset.z), std::atan2(offset.y, std::hypot(offset.x, offset.z)), glm::length(offset)};
}

} // namespace

CameraPlayer::CameraPlayer(Camera camera) : m_camera(std::move(camera)) {
    Diagnostics reportedOnStaging;
    m_curves = fieldCurves(m_camera, reportedOnStaging, checkCameraValue);
    m_camera.keys = {};
}

Camera CameraPlayer::straightAt(double seconds) const {
    Camera now = m_camera;
    playFields(m_curves, seconds, now);
    return now;
}

Camera CameraPlayer::at(double seconds) const {
    constexpr int positionField = 0;
    Camera now = straightAt(seconds);
    if (now.path == CameraPath::Straight || m_curves.empty() || m_curves[0].field != positionField)
        return now;
    const Curve& position = m_curves[0].curve;
    const double fraction = position.fractionAt(seconds);
    if (fraction == 0)
        return now;
    const size_t key = position.indexAt(seconds);
    const glm::dvec3 from = sphericalOffset(straightAt(position.keys()[key].time));
    glm::dvec3 change = sphericalOffset(straightAt(position.keys()[key + 1].time)) - from;
    change.x = std::remainder(change.x, glm::two_pi<double>()); // the shorter way round
    const glm::dvec3 mixed = from + change * fraction;
    const double level = std::cos(mixed.y);
    now.position =
        now.target + mixed.z * glm::dvec3(std::sin(mixed.x) * level, std::sin(mixed.y), std::cos(mixed.x) * level);
    return now;
}

Camera cameraAt(const Camera& camera, double seconds) {
    return CameraPlayer(camera).at(seconds);
}

QString checkCameraValue(const QString& name, const QJsonValue& value) {
    if (name == "fov" && !(value.toDouble() > 0 && value.toDouble() < 180))
        return tr("between 0 and 180 degrees");
    return name == "height" && value.toDouble() <= 0 ? tr("above 0") : QString();
}

} // namespace limn
