#pragma once

#include "core/value/text.h"

namespace tfloupe {

struct WordChanges {
    std::vector<TextRange> before;
    std::vector<TextRange> after;
};

/// The words that differ between two lines. Empty if they have too little in common for that to help.
WordChanges changedWords(std::string_view before, std::string_view after);

/// One row of a side-by-side text diff. Lines count from 1; 0 is a filler.
struct LinePair {
    std::size_t beforeNumber = 0;
    std::size_t afterNumber = 0;
    std::string_view before;
    std::string_view after;

    bool differs() const { return beforeNumber == 0 || afterNumber == 0 || before != after; }
};

std::vector<LinePair> alignLines(std::string_view before, std::string_view after);

} // namespace tfloupe
