#include "core/base/Color.h"

#include <QRegularExpression>

namespace limn {

double srgbToLinear(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
}

std::optional<Color> Color::fromHex(const QString& text) {
    static const QRegularExpression form("\\A#([0-9a-fA-F]{2}){3,4}\\z");
    if (!form.match(text).hasMatch())
        return std::nullopt;
    Color color;
    for (int channel = 0; channel < text.size() / 2; ++channel)
        color.srgb[channel] = text.mid(1 + 2 * channel, 2).toInt(nullptr, 16) / 255.0;
    return color;
}

Color Color::fromLinear(const glm::dvec4& linear) {
    Color color{linear};
    for (int i = 0; i < 3; ++i)
        color.srgb[i] = linear[i] <= 0.0031308 ? linear[i] * 12.92 : 1.055 * std::pow(linear[i], 1 / 2.4) - 0.055;
    return color;
}

QString Color::toHex() const {
    QString text = "#";
    for (int channel = 0; channel < 4; ++channel) {
        const int byte = qRound(glm::clamp(srgb[channel], 0.0, 1.0) * 255);
        if (channel < 3 || byte < 255)
            text += QString("%1").arg(byte, 2, 16, QChar('0'));
    }
    return text;
}

glm::vec4 Color::linear() const {
    return colorToLinear(srgb);
}

glm::dvec4 colorToLinear(const glm::dvec4& srgb) {
    const glm::dvec4 sane = glm::clamp(srgb, -100.0, 100.0); // keeps the linear value within a half float
    return {srgbToLinear(sane.r), srgbToLinear(sane.g), srgbToLinear(sane.b), sane.a};
}

} // namespace limn
