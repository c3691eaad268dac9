#pragma once

#include "core/value/prose.h"

// Users' text in GitHub's Markdown: it makes no markup, link, mention or emoji. Each takes text that is already
// escaped for display.
namespace tfloupe::markdown {

/// One line.
std::string text(std::string_view line);
/// One line.
std::string codeSpan(std::string_view line);
std::string prose(const Prose& prose);
/// `lines` ends in a newline, and so does the block.
std::string codeBlock(std::string_view lines, std::string_view language);

} // namespace tfloupe::markdown
