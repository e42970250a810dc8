#pragma once

#include "core/formats/Imported.h"

// The importer's result as bytes, between two processes of one program.

namespace limn {

/// Reads or writes all the bytes, or returns false.
using ByteChannel = std::function<bool(char* data, qint64 size)>;

bool writeImported(const ByteChannel& write, Imported& imported);
bool readImported(const ByteChannel& read, Imported& imported);

} // namespace limn
