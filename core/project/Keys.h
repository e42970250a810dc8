#pragma once

#include "core/base/Easing.h"
#include "core/base/Json.h"

#include <glm/glm.hpp>

#include <functional>
#include <vector>

// A project holds keys as its file does, as `{"keys": [...]}` in place of a value, so wrong ones survive a save.

namespace limn {

struct Key {
    double time = 0; ///< Seconds.
    QJsonValue value;
    Easing ease;        ///< Of the way to the next key.
    QJsonObject source; ///< As it was read, for what Limn does not know in it.
};
/// In the order of their times.
using Keys = std::vector<Key>;

/// The editor takes two times for one if they are nearer than this, in seconds.
constexpr double sameMoment = 5e-5;

bool isKeyed(const QJsonValue& written);

/// Says what a key's value should have been, or nothing if it fits.
using ValueCheck = std::function<QString(const QJsonValue&)>;
/// Nothing if any key is wrong. `where` is the value's place in its file, which messages point into.
std::optional<Keys> readKeys(const QJsonValue& written, const QString& name, const JsonSource& where,
                             const ValueCheck& check, Diagnostics& diagnostics);
/// The same for keys whose faults are reported elsewhere.
std::optional<Keys> readKeys(const QJsonValue& written, const ValueCheck& check = {});
/// `written` with these keys in place of its own, or of its plain value.
QJsonValue withKeys(const QJsonValue& written, const Keys& keys);
/// Changes a plain value, or that of each key, right or wrong.
QJsonValue withEachValue(const QJsonValue& written, const std::function<QJsonValue(const QJsonValue&)>& change);

/// Null if none stands there.
const Key* keyAt(const Keys& keys, double seconds);
/// In place of any at its time.
void insertKey(Keys& keys, const Key& key);

/// How an edit of a value meets keys.
struct Keying {
    double seconds = 0;
    bool automatic = false; ///< A value that has no keys gets its first.
};

/// What stands for a value after it is set. A value that has keys gets one at that time, unless they are wrong, in
/// which case they give way. An undefined value takes all away.
QJsonValue afterSetting(const QJsonValue& written, const QJsonValue& value, const Keying& keying);
/// What stands for a value after a key with its `present` value is added, or the one at that time taken away.
QJsonValue afterToggling(const QJsonValue& written, const QJsonValue& present, double seconds);

/// What a value's key diamond does.
enum class KeyCommand { Toggle, RemoveAll };

/// How a value gets from one key to the next.
enum class Mixing { Numbers, WholeNumbers, Color, Hold };

/// Keys, ready to be played.
class Curve {
public:
    /// There must be a key.
    Curve(Keys keys, Mixing mixing);

    const Keys& keys() const { return m_keys; }
    Mixing mixing() const { return m_mixing; }
    /// How many numbers a value has. 0 for a choice or a texture.
    int components() const { return m_components; }

    /// The last key at or before that time, or else the first.
    size_t indexAt(double seconds) const;
    /// How far the value has come from that key to the next, after its ease. 0 where it holds.
    double fractionAt(double seconds) const;
    /// A color is in sRGB. Allocates nothing.
    glm::dvec4 numbersAt(double seconds) const;
    /// As a file would hold it.
    QJsonValue valueAt(double seconds) const;
    /// In the form of the keys' own values.
    QJsonValue asValue(const glm::dvec4& numbers) const;

private:
    struct Point {
        glm::dvec4 numbers;
        glm::dvec4 mixable; ///< A color in linear light.
    };

    Keys m_keys;
    std::vector<Point> m_points;
    Mixing m_mixing;
    int m_components = 0;
};

/// The time of a frame, short in a file and never after the moment that an export draws.
double timeOfFrame(double frame, double fps);
double nearestFrameTime(double seconds, double fps);
/// The sum, which is exactly a frame's time if it is nearly one.
double shiftedTime(double seconds, double shift, double fps);

} // namespace limn
