#pragma once

#include "core/project/KeyedFields.h"

namespace limn {

/// A camera's keys, ready to be played.
class CameraPlayer {
public:
    explicit CameraPlayer(Camera camera);
    /// The camera at that time, without keys.
    Camera at(double seconds) const;

private:
    Camera straightAt(double seconds) const;

    FieldCurves m_curves;
    Camera m_camera;
};

/// The camera at that time, without keys.
Camera cameraAt(const Camera& camera, double seconds);
/// What a camera's value should have been beyond its type, or nothing if it fits.
QString checkCameraValue(const QString& name, const QJsonValue& value);

} // namespace limn
