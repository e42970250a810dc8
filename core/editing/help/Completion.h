#pragma once

#include "core/base/TextEdit.h"
#include "core/editing/help/CodeModel.h"

namespace limn {

struct Completion {
    QString text;
    QString detail; ///< A signature, or what kind of word it is.
    QString documentation;
    std::optional<TextEdit> include; ///< For a function of the library that the file has yet to include.
};

/// Those that people write.
const QStringList& glslKeywords();
const QStringList& glslTypes();

/// Where the word begins that ends at the offset. A file's name in `#include` counts as one word.
int startOfWord(const QString& text, int offset);
/// All that can stand at `start`, where a word begins or could, the nearest in meaning first.
std::vector<Completion> completionsAt(const CodeContext& context, int start);

} // namespace limn
