#pragma once

#include "core/nodes/NodeFile.h"

#include <QJsonObject>

namespace limn::nodes {

/// Each of the file's functions as nodes and links, as `limn nodes --json` prints them.
QJsonObject toJson(const NodeFile& file);

} // namespace limn::nodes
