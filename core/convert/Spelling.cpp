#include "core/convert/Spelling.h"

#include "core/base/Names.h"

#include <array>
#include <charconv>

namespace limn::convert {

QString numberText(double number) {
    constexpr double largest = 3e38;
    std::array<char, 32> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size() - 1,
                  float(std::isnan(number) ? 0 : std::clamp(number, -largest, largest)) + 0.0F);
    const QString text = digits.data();
    return text.contains('.') || text.contains('e') ? text : text + ".0";
}

QString literal(const shader::Type& type, const glm::dvec4& numbers) {
    QStringList parts;
    for (int index = 0; index < type.rows; ++index) {
        const double number = numbers[index];
        if (type.kind == shader::Type::Kind::Bool)
            parts << (number != 0 ? "true" : "false");
        else
            parts << (type.isInteger() ? QString::number(std::trunc(number), 'f', 0) : numberText(number));
    }
    if (parts.count(parts[0]) == parts.size())
        parts.resize(1);
    return type.isScalar() && type.kind != shader::Type::Kind::Uint ? parts[0]
                                                                    : type.name() + '(' + parts.join(", ") + ')';
}

QString asComment(const QString& text) {
    return QString(text)
        .removeIf([](QChar letter) { return !letter.isSpace() && letter.category() == QChar::Other_Control; })
        .simplified()
        .prepend(' ')
        .replace(" @", " at ")
        .replace('\\', '/')
        .mid(1);
}

QString hint(const QString& name, const QString& text) {
    const QString argument = asComment(text).replace('(', '[').replace(')', ']');
    return argument.isEmpty() ? QString() : '@' + name + '(' + argument + ')';
}

QString choiceHint(const QStringList& names) {
    UniqueNames unique;
    QStringList choices;
    for (QString name : names)
        choices << unique.take(asComment(name.replace(',', ' ')).isEmpty() ? "-" : asComment(name));
    return hint("choice", choices.join(", "));
}

QString samplingHint(const Texture::Sampling& sampling) {
    static const QStringList wraps{"repeat", "clamp", "mirror"};
    QStringList words;
    if (sampling.u != sampling.v || sampling.u != Texture::Wrap::Repeat)
        words << wraps[int(sampling.u)];
    if (sampling.u != sampling.v)
        words << wraps[int(sampling.v)];
    if (sampling.nearest)
        words << "nearest";
    if (!sampling.mipmaps)
        words << "noMipmaps";
    return hint("sampling", words.join(", "));
}

QString Uniform::text() const {
    const QString comment = (hints + QStringList(asComment(tooltip))).join(' ').simplified();
    return "uniform " + type.name() + ' ' + name + (type.isPlain() ? " = " + literal(type, initial) : QString()) + ';' +
           (comment.isEmpty() ? comment : " // " + comment);
}

Uniform tangentSwitch(const QString& name) {
    return {shader::types::boolean, name, glm::dvec4(1), {"@tangents"}, "Gives tangents to a mesh that has none"};
}

} // namespace limn::convert
