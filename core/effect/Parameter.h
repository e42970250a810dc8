#pragma once

#include "core/base/Image.h"
#include "core/base/UvMapping.h"

#include <QJsonValue>
#include <QStringList>
#include <glm/glm.hpp>

#include <optional>
#include <vector>

namespace limn {

/// Characters in a file's text, and the line where they start.
struct TextSpan {
    QString file;
    int line = 0;
    qsizetype start = 0;
    qsizetype length = 0;
};

/// A uniform that the user can set.
struct Parameter {
    enum class Type { Float, Vec2, Vec3, Vec4, Int, Bool, Texture };
    enum class Meaning {
        Plain,
        Color,    ///< sRGB in files and panels, linear in the shader.
        Pixels,   ///< Logical pixels, scaled for the screen.
        Point,    ///< A world position, placed by clicking.
        Height,   ///< A world y, with a handle.
        Moment,   ///< A time that placing a point sets to now.
        Data,     ///< A texture that holds numbers, not sRGB color.
        Gradient, ///< A texture made from stops of color.
        Curve,    ///< A texture made from stops of numbers.
    };
    struct Range {
        double low = 0;
        double high = 1;
        double power = 1; ///< Above 1, more of the slider goes to the values near 0.
    };
    /// How an image is put into a texture parameter.
    struct Slot {
        QStringList kinds;  ///< Of map, as file names end: "roughness". Empty if it takes none from a set.
        int channel = -1;   ///< The only one that the shader reads, from 0 for red.
        QString multiplier; ///< The parameter that scales the map, and that assigning one sets to `neutral`.
        double neutral = 1;
    };

    /// Another parameter that must be on, or off, for this one to have an effect.
    struct Dependency {
        int on = 0;
        bool negated = false;
    };

    QString name;
    QString label;
    QString group;
    QString tooltip;
    Type type = Type::Float;
    Meaning meaning = Meaning::Plain;
    glm::dvec4 initial{0}; ///< For a texture, the color sampled while none is set.
    std::optional<Range> range;
    double step = 0;
    QStringList choices;  ///< An int's values by name, from 0.
    TextSpan initializer; ///< From the end of the name to the end of the default.
    /// What the shader gets for each choice, or for false and true. A file may give that number instead.
    std::vector<double> storedNumbers;
    bool gammaEncoded = false; ///< No color, yet decoded as if it were sRGB.
    bool hidden = false;       ///< Has no row in a panel.
    bool exceedsWhite = false; ///< A color whose row always has an intensity.
    bool plain = false;        ///< Its place holds no color beyond white, and no map with options.
    Slot slot;
    QJsonValue initialSource; ///< A texture's stops, or its image's path. Null if it starts unset.
    Texture initialTexture;   ///< Made from those stops. For an image it holds only the sampling.
    /// It is compiled as a constant while it and this parameter, which may be itself, have their defaults.
    std::optional<int> foldsWith;
    std::vector<Dependency> dependencies;
    std::optional<int> alphaOnlyWith; ///< While that parameter is on, only this color's alpha counts.
    bool needsTangents = false;       ///< While it is on or set, a mesh that lacks them is given some.
    std::optional<double> added;      ///< What the editor writes when it adds the effect...
    bool addedFits = false;           ///< ...as a fraction of the scene's size.

    int components() const { return type <= Type::Vec4 ? int(type) + 1 : 1; }
    bool isRamp() const { return meaning == Meaning::Gradient || meaning == Meaning::Curve; }
};

/// A parameter's value in the units of files and panels.
struct Value {
    glm::dvec4 numbers{0};
    Texture texture;
    std::optional<UvMapping> mapping; ///< The texture's own.
};

/// As GLSL spells them, in the order of Parameter::Type.
const QStringList& parameterTypeNames();

/// Returns what was expected instead, or nothing on success. Of a texture, only the form is checked.
QString decodeValue(const Parameter& parameter, const QJsonValue& json, glm::dvec4& numbers);
QJsonValue encodeValue(const Parameter& parameter, const glm::dvec4& numbers);
/// A value as typed on the command line: `8`, `true`, `1,2,3`, `#ff8800`, a choice or a path.
QJsonValue valueFromText(const QString& text);
/// The numbers with a choice replaced by its stored one.
glm::dvec4 storedValue(const Parameter& parameter, glm::dvec4 numbers);
/// What the shader receives. `pixelScale` is device pixels to a logical pixel.
glm::vec4 shaderValue(const Parameter& parameter, const Value& value, float pixelScale);

} // namespace limn
