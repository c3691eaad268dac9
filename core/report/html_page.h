#pragma once

#include "core/report/styled_text.h"

// What every web page shares. A page loads nothing and runs no script.
namespace tfloupe {

/// Up to and with the heading. `style` is CSS to add.
std::string pageOpening(std::string_view title, std::string_view style = {});
inline constexpr std::string_view pageClosing =
    "<footer>Made by tfloupe " TFLOUPE_VERSION ". Sensitive values are hidden.</footer>\n</body>\n</html>\n";

std::string_view toneClass(Tone tone);
std::string diffHtml(const StyledText& lines);

} // namespace tfloupe
