#include "core/dialects/limn/Mentions.h"

#include "core/dialects/limn/PragmaWords.h"
#include "core/effect/Hints.h"

namespace limn {
namespace {

using namespace shader;

/// Whether the token at that place of a pragma is a name from the code, and no word of the pragma's own.
bool namesSymbol(Tokens pragma, size_t at) {
    if (at == 3 && !(at + 1 < pragma.size() && pragma[at + 1].is("(")))
        return true;
    size_t opening = at;
    while (opening > 3 && !pragma[opening].isAnyOf("()"))
        --opening;
    if (!pragma[opening].is("("))
        return false;
    const QString& key = pragma[opening - 1].text;
    if (key == "when" || key == "unless") // the rest are choices
        return at == opening + 1;
    return !wordsOfKey(key).contains(pragma[at].text);
}

} // namespace

std::vector<Index::Mention> mentionsOutsideCode(const EffectSource& source, const Program& program) {
    std::vector<Index::Mention> mentions;
    const auto add = [&](const QString& name, const Place& place) {
        if (const Symbol* symbol = program.scope->find(name))
            mentions.push_back({place, *symbol});
    };
    for (const Tokens pragma : source.pragmas())
        for (size_t at = 3; at < pragma.size(); ++at)
            if (pragma[at].isName() && namesSymbol(pragma, at))
                add(pragma[at].text, pragma[at].place());
    for (const auto& [syntax, declaration] : source.uniforms()) {
        const auto comment = source.comments().find(syntax->tokensOf(*declaration).back().line);
        if (comment == source.comments().end())
            continue;
        const QString text = comment->second.text.mid(2);
        for (const Hint& hint : hintsIn(text)) {
            const QString name = hint.arguments.section(',', 0, 0).trimmed();
            if (hint.name != "fold" && hint.name != "multiplies")
                continue;
            Place place = comment->second.place();
            place.offset += 2 + int(text.indexOf(name, hint.start + 1 + hint.name.size()));
            add(name, place);
        }
    }
    return mentions;
}

} // namespace limn
