#pragma once

#include "core/graph/Graph.h"

#include <QJsonObject>

namespace limn {

/// As docs/command-line.md describes it.
QJsonObject toJson(const Graph& graph);

} // namespace limn
