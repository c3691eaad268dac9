#include "core/risk/amounts.h"

#include "core/value/text.h"

#include <QByteArray>

#include <algorithm>

namespace tfloupe::risk {
namespace {

constexpr double secondsInDay = 86'400;

std::optional<double> numberIn(std::string_view text) {
    bool isNumber = false;
    const double number = QByteArrayView(text).toDouble(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

/// `[days.]hours:minutes:seconds`, as Azure writes it.
std::optional<Amount> parseTimeSpan(std::string_view text) {
    const std::size_t dot = text.substr(0, text.find(':')).find('.');
    const std::optional<double> days = dot == text.npos ? 0 : numberIn(text.substr(0, dot));
    const QList<QByteArray> parts = QByteArrayView(text.substr(dot + 1)).toByteArray().split(':');
    if (!days || parts.size() != 3)
        return std::nullopt;
    return Amount{*days * secondsInDay + (parts[0].toDouble() * 60 + parts[1].toDouble()) * 60 + parts[2].toDouble(),
                  true};
}

} // namespace

std::optional<Amount> parseAmount(std::string_view text) {
    if (const std::optional<double> count = numberIn(text))
        return Amount{*count};
    if (contains(text, ":"))
        return parseTimeSpan(text);
    // In ISO 8601 a month and a minute have one letter, and only a `T` between them.
    const bool isIso = text.starts_with('P');
    bool isTime = !isIso;
    std::optional<Amount> total;
    for (text.remove_prefix(isIso ? 1 : 0); !text.empty();) {
        if (isIso && text.front() == 'T' && !std::exchange(isTime, true))
            text.remove_prefix(1);
        const std::size_t length = std::ranges::find_if(text, isAsciiLetter) - text.begin();
        const std::optional<double> count = numberIn(text.substr(0, length));
        const std::size_t unit =
            length < text.size() ? std::string_view(isIso ? "SMHDWY" : "smhdwy").find(text[length]) : text.npos;
        if (!count || unit == text.npos)
            return std::nullopt;
        const std::array<double, 6> seconds{
            1, isTime ? 60 : 30 * secondsInDay, 3600, secondsInDay, 7 * secondsInDay, 365 * secondsInDay};
        total = {total.value_or(Amount()).value + *count * seconds.at(unit), true};
        text.remove_prefix(length + 1);
    }
    return total;
}

} // namespace tfloupe::risk
