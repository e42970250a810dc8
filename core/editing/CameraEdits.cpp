#include "core/editing/CameraEdits.h"

#include "core/project/CameraKeys.h"
#include "core/project/KeyOwners.h"
#include "core/stage/Fitting.h"

namespace limn {
namespace {

/// Rounded, which keeps the panel's numbers short. What has hardly moved stays exactly as it is.
Camera seeing(Camera camera, const Camera& view) {
    const double distance = std::max(glm::distance(view.position, view.target), 1e-9);
    const double steps = std::pow(10, 3 - std::floor(std::log10(distance)));
    const auto take = [&](glm::dvec3& own, const glm::dvec3& seen) {
        if (glm::distance(own, seen) > 1 / steps)
            own = rounded(seen, steps);
    };
    take(camera.position, view.position);
    take(camera.target, view.target);
    camera.orthographic = view.orthographic;
    double& size = view.orthographic ? camera.height : camera.fov;
    const double seen = view.orthographic ? view.height : view.fov;
    if (std::abs(size - seen) > seen / 1000)
        size = QString::number(seen, 'g', 4).toDouble();
    return camera;
}

} // namespace

void setCameraFromView(Camera& camera, const Camera& view, const Keying& keying) {
    if (keying.automatic && camera.keys.isEmpty())
        camera.path = CameraPath::Orbit;
    Camera present = cameraAt(camera, keying.seconds);
    Camera wanted = seeing(present, view);
    const KeyOwner owner = keyOwnerOf(camera);
    const KeyOwner from = keyOwnerOf(present);
    const KeyOwner to = keyOwnerOf(wanted);
    Keys others; // with the times and eases of all that the camera has
    for (const KeyableField& field : owner.fields)
        for (const Key& key : readKeys(owner.written(field)).value_or(Keys()))
            insertKey(others, {.time = key.time, .ease = key.ease});
    for (size_t index = 0; index < owner.fields.size(); ++index) {
        const KeyableField& field = owner.fields[index];
        const bool places = field.place == &camera.position || field.place == &camera.target;
        QJsonValue written = owner.written(field);
        const QJsonValue value = to.fields[index].get();
        if (value == from.fields[index].get() && !(places && (keying.automatic || isKeyed(written))))
            continue;
        if (!isKeyed(written) && !others.empty()) {
            for (Key& key : others)
                key.value = written;
            written = withKeys({}, others);
        }
        owner.write(field, afterSetting(written, value, keying));
    }
}

} // namespace limn
