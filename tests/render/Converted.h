#pragma once

#include "core/base/Files.h"
#include "core/convert/Convert.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"

#include <QTest>

namespace limn::test {

/// Returns the path of a new file in the folder. Any error or warning fails the running test.
inline QString convertedInto(const Folder& folder, const QString& source) {
    const QString output = unusedPath(folder.path(), "converted", "glsl");
    Diagnostics problems;
    convertFile(source, output, problems);
    [&] { VERIFY_SILENT(problems); }();
    return output;
}

} // namespace limn::test
