#pragma once

#include <QString>

namespace tfloupe::html {

/// A lesson's Markdown in the theme's fonts. Raw HTML stays text; images and link targets are dropped, so a
/// lesson from elsewhere reaches nothing. `isLine`: no paragraph is put around it.
QString fromMarkdown(const std::string& markdown, bool isLine = false);

} // namespace tfloupe::html
