#include "core/formats/MergeConflict.h"

namespace limn {
namespace {

/// The offset of the first line that starts with the marker, or else the text's size.
qsizetype lineStartingWith(const QByteArray& text, const char* marker) {
    for (qsizetype at = text.indexOf(marker); at >= 0; at = text.indexOf(marker, at + 1))
        if (at == 0 || text[at - 1] == '\n')
            return at;
    return text.size();
}

} // namespace

bool reportConflict(const QByteArray& text, const QString& path, Diagnostics& diagnostics) {
    // A row of `=` alone is no sign: people rule off sections with it.
    const qsizetype at = std::min(lineStartingWith(text, "<<<<<<< "), lineStartingWith(text, ">>>>>>> "));
    if (at == text.size())
        return false;
    diagnostics.error(path, int(std::count(text.begin(), text.begin() + at, '\n')) + 1,
                      tr("the file holds a merge conflict; resolve it first"));
    return true;
}

} // namespace limn
