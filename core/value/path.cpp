#include "core/value/path.h"

#include "core/value/json.h"
#include "core/value/text.h"

#include <QString>

#include <algorithm>
#include <charconv>
#include <optional>

namespace tfloupe {
namespace {

std::optional<std::size_t> wholeNumber(std::string_view text, int base = 10) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class PathReader {
public:
    explicit PathReader(std::string_view text) : rest_(text) {}

    std::optional<Path> read() {
        Path path;
        while (!rest_.empty()) {
            const auto step = take("[") ? bracketed() : (path.empty() || take(".")) ? dotted() : std::nullopt;
            if (!step)
                return std::nullopt;
            path.push_back(*step);
        }
        return path;
    }

private:
    bool take(std::string_view prefix) {
        const bool found = rest_.starts_with(prefix);
        rest_.remove_prefix(found ? prefix.size() : 0);
        return found;
    }

    std::string_view takeBytes(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::optional<Step> dotted() {
        const std::string_view word = takeBytes(rest_.find_first_of(".["));
        if (const auto index = wholeNumber(word))
            return Step::element(*index);
        return isIdentifier(word) ? std::optional(Step::attribute(std::string(word))) : std::nullopt;
    }

    std::optional<Step> bracketed() {
        std::optional<Step> step;
        if (take("\"")) {
            if (auto key = quotedRest())
                step = Step::key(std::move(*key));
        } else if (const auto index = wholeNumber(takeBytes(rest_.find(']')))) {
            step = Step::element(*index);
        }
        return take("]") ? step : std::nullopt;
    }

    std::optional<std::string> quotedRest() {
        std::string text;
        while (!take("\"")) {
            if (rest_.empty())
                return std::nullopt;
            if (take("$${"))
                text += "${";
            else if (take("%%{"))
                text += "%{";
            else if (!take("\\"))
                text += takeBytes(1);
            else if (!appendEscape(text))
                return std::nullopt;
        }
        return text;
    }

    bool appendEscape(std::string& text) {
        const std::string_view letter = takeBytes(1);
        if (letter == "u" || letter == "U") {
            const auto number = wholeNumber(takeBytes(letter == "u" ? 4 : 8), 16);
            if (!number || *number > QChar::LastValidCodePoint || QChar::isSurrogate(*number))
                return false;
            text += QStringView(QChar::fromUcs4(*number)).toUtf8().toStdString();
            return true;
        }
        const std::size_t which = letter.empty() ? std::string_view::npos : std::string_view("nrt\"\\").find(letter);
        if (which != std::string_view::npos)
            text += "\n\r\t\"\\"[which];
        return which != std::string_view::npos;
    }

    std::string_view rest_;
};

} // namespace

std::string toString(PathView path) {
    std::string out;
    for (const Step& step : path) {
        if (step.isIndex())
            out += fmt::format("[{}]", step.index);
        else if (step.kind == Step::Kind::Key || !isIdentifier(step.name))
            out += '[' + quoteHcl(step.name) + ']';
        else
            out.append(out.empty() ? "" : ".").append(step.name);
    }
    return out;
}

Result<Path> parsePath(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('[')) {
        if (const Result<Value> steps = parseJson(text)) {
            Path path = pathFromJson(*steps);
            if (!path.empty() && path.size() == steps->size())
                return path;
        }
    }
    if (std::optional<Path> path = PathReader(text).read(); path && !path->empty())
        return std::move(*path);
    return failure(R"({} is not an attribute path. Write it as in Terraform, rule[0].tags["Name"], or as a JSON )"
                   R"(array, ["rule",0,"tags","Name"].)",
                   printable(elided(text, 200)));
}

Path pathFromJson(const Value& steps) {
    Path path;
    for (const Value& step : steps.elements()) {
        if (step.isString())
            path.push_back(isIdentifier(step.text()) ? Step::attribute(step.text()) : Step::key(step.text()));
        else if (const auto index = wholeNumber(step.text()))
            path.push_back(Step::element(*index));
        else
            break;
    }
    return path;
}

bool samePlace(PathView left, PathView right) {
    return std::ranges::equal(left, right, [](const Step& a, const Step& b) { return a.samePlace(b); });
}

bool isWithin(PathView path, PathView ancestor) {
    return path.size() >= ancestor.size() && samePlace(path.first(ancestor.size()), ancestor);
}

Path extended(PathView path, Step step) {
    Path longer(path.begin(), path.end());
    longer.push_back(std::move(step));
    return longer;
}

const Value& valueAt(const Value& value, const Step& step) {
    return step.isIndex() ? value.at(step.index) : value[step.name];
}

const Value& valueAt(const Value& value, PathView path) {
    return path.empty() ? value : valueAt(valueAt(value, path.front()), path.subspan(1));
}

} // namespace tfloupe
