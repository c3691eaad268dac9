#pragma once

#include "core/diff/row_secrecy.h"
#include "core/diff/tree.h"

namespace tfloupe {

struct TextSides {
    std::string_view before;
    std::string_view after;
};

struct LineContext {
    const RowSecrecy& secrecy;
    const Reveal& reveal;
    const std::string& parentId;
    bool revealed;
    bool isSnapshot;
};

/// Gives `row` a child for each line. Lines are compared in clear and stored with their secrets hidden.
void addLineRows(Row& row, TextSides texts, const LineContext& context);

} // namespace tfloupe
