#include "core/dialects/limn/Constant.h"

namespace limn {
namespace {

class Evaluator {
public:
    explicit Evaluator(Tokens tokens) : m_tokens(tokens) {}

    std::optional<Constant> run() {
        const Constant result = sum();
        const bool finite = !glm::any(glm::isnan(result.numbers)) && !glm::any(glm::isinf(result.numbers));
        return m_failed || m_at < m_tokens.size() || !finite ? std::nullopt : std::optional(result);
    }

private:
    bool take(const char* text) {
        const bool found = !m_failed && m_at < m_tokens.size() && m_tokens[m_at].is(text);
        m_at += found ? 1 : 0;
        return found;
    }

    Constant fail() {
        m_failed = true;
        return {};
    }

    /// A scalar fills all four numbers, so it combines with any vector.
    Constant combined(const Constant& a, const Constant& b, const glm::dvec4& numbers) {
        if (a.components != b.components && a.components > 1 && b.components > 1)
            return fail();
        const bool whole = a.whole && b.whole;
        return {whole ? glm::trunc(numbers) : numbers, std::max(a.components, b.components), whole};
    }

    Constant sum() {
        Constant left = product();
        for (bool plus = false; (plus = take("+")) || take("-");) {
            const Constant right = product();
            left = combined(left, right, plus ? left.numbers + right.numbers : left.numbers - right.numbers);
        }
        return left;
    }

    Constant product() {
        Constant left = factor();
        for (bool times = false; (times = take("*")) || take("/");) {
            const Constant right = factor();
            left = combined(left, right, times ? left.numbers * right.numbers : left.numbers / right.numbers);
        }
        return left;
    }

    Constant factor() {
        constexpr int deepest = 64;
        if (m_failed || m_at >= m_tokens.size() || ++m_depth > deepest)
            return fail();
        const Constant value = operand(m_tokens[m_at++]);
        --m_depth;
        return value;
    }

    Constant operand(const Token& token) {
        if (token.is("-") || token.is("+")) {
            Constant value = factor();
            value.numbers *= token.is("-") ? -1.0 : 1.0;
            return value;
        }
        if (token.is("(")) {
            const Constant value = sum();
            return take(")") ? value : fail();
        }
        if (token.is("true") || token.is("false"))
            return {glm::dvec4(token.is("true") ? 1 : 0)};
        return token.kind == Token::Kind::Number ? number(token.text) : call(token.text);
    }

    Constant number(const QString& text) {
        bool read = false;
        if (const qlonglong whole = text.toLongLong(&read, 0); read)
            return {glm::dvec4(double(whole)), 1, true};
        const double real = (text.endsWith('f', Qt::CaseInsensitive) ? text.chopped(1) : text).toDouble(&read);
        return read ? Constant{glm::dvec4(real)} : fail();
    }

    Constant call(const QString& name) {
        static const QStringList functions{"float", "vec2", "vec3", "vec4", "radians"};
        if (!functions.contains(name) || !take("("))
            return fail();
        std::vector<double> numbers;
        do {
            const Constant argument = sum();
            for (int i = 0; i < argument.components; ++i)
                numbers.push_back(argument.numbers[i]);
        } while (take(","));
        const size_t wanted = size_t(functions.indexOf(name)) % 4 + 1;
        if (!take(")") || (numbers.size() != 1 && numbers.size() != wanted))
            return fail();
        Constant result{glm::dvec4(name == "radians" ? glm::radians(numbers[0]) : numbers[0]), int(wanted)};
        for (size_t i = 1; i < numbers.size(); ++i)
            result.numbers[int(i)] = numbers[i];
        return result;
    }

    Tokens m_tokens;
    size_t m_at = 0;
    int m_depth = 0;
    bool m_failed = false;
};

} // namespace

std::optional<Constant> evaluateConstant(Tokens tokens) {
    return Evaluator(tokens).run();
}

} // namespace limn
