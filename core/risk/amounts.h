#pragma once

#include <optional>
#include <string_view>

namespace tfloupe::risk {

/// A count, or a duration in seconds.
struct Amount {
    double value = 0;
    bool isDuration = false;
};

/// `7`, `604800s`, `1h30m`, `7d`, `P1DT12H` or `1.12:00:00`. Nothing for any other text.
std::optional<Amount> parseAmount(std::string_view text);

} // namespace tfloupe::risk
