#include "core/diagnosis/patch.h"

#include "core/source/layout.h"
#include "core/value/json.h"

#include <QString>

#include <algorithm>
#include <fmt/ranges.h>

namespace tfloupe {
namespace {

std::string_view newlineOf(const SourceFile& file) {
    const std::size_t first = file.text().find('\n');
    return first != std::string::npos && first > 0 && file.text()[first - 1] == '\r' ? "\r\n" : "\n";
}

std::string hclKey(const std::string& key) {
    return isIdentifier(key) && key != "for" ? key : quoteHcl(key);
}

} // namespace

bool isUsersFile(const SourceTree& tree, const SourceFile& file) {
    const std::string& path = file.absolutePath();
    return !path.empty() && !contains(path, "/.terraform/") && !contains(path, "/.terragrunt-") &&
           std::ranges::none_of(tree.modules(), [&](const auto& module) {
               return module->isDownloaded && file.path().starts_with(module->directory + '/');
           });
}

void PatchWriter::replace(std::shared_ptr<const SourceFile> file, Splice splice) {
    isSpoilt_ |= !isUsersFile(*tree_, *file);
    patches_.push_back({std::move(file), std::move(splice)});
}

void PatchWriter::replaceAll(const SourceFile& file, std::vector<Splice> splices) {
    for (Splice& splice : splices)
        replace(file, std::move(splice));
}

void PatchWriter::remove(const SourceFile& file, TextRange range) {
    const std::string_view text = file.text();
    if (file.isJson()) {
        // One comma goes along.
        const std::size_t last = text.find_last_not_of(" \t\r\n", range.begin - 1);
        const std::size_t next = text.find_first_not_of(" \t\r\n", range.end);
        return replace(file, {text[next] == ','   ? TextRange{range.begin, text.find_first_not_of(" \t\r\n", next + 1)}
                              : text[last] == ',' ? TextRange{last, range.end}
                                                  : range,
                              ""});
    }
    TextRange lines{file.lineStart(range.begin), file.offsetOfLine(file.lineOf(range.end) + 1)};
    const std::string_view rest = trimmed(TextRange{range.end, lines.end}.of(text));
    if (!trimmed(TextRange{lines.begin, range.begin}.of(text)).empty() ||
        !(rest.empty() || rest.starts_with('#') || rest.starts_with("//")))
        return replace(file, {range, ""});
    // A block takes along the blank line above it.
    if (lines.begin > 0 && text[range.end - 1] == '}' && file.lineOf(range.end) > file.lineOf(range.begin))
        if (const std::size_t above = file.lineStart(lines.begin - 1);
            trimmed(TextRange{above, lines.begin}.of(text)).empty())
            lines.begin = above;
    replace(file, {lines, ""});
}

void PatchWriter::insertAbove(const SourceFile& file, std::size_t offset, const std::string& lines) {
    std::size_t place = file.lineStart(offset);
    // A comment stays with what it is about.
    while (place > 0 && (file.text()[file.lineStart(place - 1)] == '#' ||
                         file.text().compare(file.lineStart(place - 1), 2, "//") == 0))
        place = file.lineStart(place - 1);
    if (place == 0 && file.text().starts_with("\xEF\xBB\xBF"))
        place = 3;
    std::string text;
    for (const std::string_view line : splitLines(lines))
        text.append(line).append(newlineOf(file));
    replace(file, {{place, place}, text});
}

void PatchWriter::replaceWithLines(const SourceFile& file, TextRange range, const std::string& lines) {
    replace(file, {range, fmt::format("{}", fmt::join(splitLines(lines), newlineOf(file)))});
}

void PatchWriter::addArgument(const Located<hcl::Block>& block, const std::string& name, const Value& value) {
    const SourceFile& file = *block.file;
    const std::string line = (file.isJson() ? quoteJson(name) + ": " : name + " = ") + literalIn(file, value);
    replaceAll(file, SourceLayout(file).appendToBlock(*block, {line}, !block->blocks.empty()));
}

void PatchWriter::addJsonSection(const SourceFile& file, const std::string& name, const std::string& json) {
    const std::size_t place = file.text().find('{') + 1;
    replace(file, {{place, place}, fmt::format("{}  {}: {},", newlineOf(file), quoteJson(name), json)});
}

void PatchWriter::wrap(const SourceFile& file, const hcl::Expression& expression, const std::string& before,
                       const std::string& after) {
    std::string text(expression.range.of(file.text()));
    if (file.isJson()) {
        const Value written = parseJson(text).value_or(Value());
        isSpoilt_ |= !written.isString();
        // A string there is a template, which HCL writes between quotes.
        const std::string& body = written.text();
        const bool isLone = body.starts_with("${") && body.ends_with('}') && body.find("${", 1) == body.npos &&
                            expression.operands.size() == 1;
        isSpoilt_ |= !isLone && body.find_first_of("\"\\\n") != body.npos;
        text = isLone ? body.substr(2, body.size() - 3) : '"' + body + '"';
    }
    isSpoilt_ |= text.starts_with("<<");
    text = before + text + after;
    replace(file, {expression.range, file.isJson() ? quoteJson("${" + text + '}') : text});
}

void PatchWriter::addMember(const SourceFile& file, const hcl::Expression& object, const std::string& key,
                            const std::string& value) {
    const std::string_view text = file.text();
    const std::string member =
        (file.isJson() ? literalIn(file, Value::string(key)) + ": " : hclKey(key) + " = ") + value;
    // In JSON, an object that HCL spells inside a string has the range of that string.
    isSpoilt_ |= file.isJson() && text[object.range.begin] != '{';
    const std::size_t closing = object.range.end - 1;
    const std::string_view indent = TextRange{file.lineStart(closing), closing}.of(text);
    if (trimmed(indent).empty() && !file.isJson()) {
        const std::size_t place = file.lineStart(closing);
        return replace(file, {{place, place}, fmt::format("{}  {}{}", indent, member, newlineOf(file))});
    }
    const std::size_t place = object.operands.empty() ? closing : object.operands.back().range.end;
    replace(file, {{place, place}, object.operands.empty() ? ' ' + member + ' ' : ", " + member});
}

std::string hclOf(const Value& value) {
    std::vector<std::string> items;
    for (const Value& element : value.elements())
        items.push_back(hclOf(element));
    for (const auto& [name, member] : value.members())
        items.push_back(hclKey(name) + " = " + hclOf(member));
    if (value.isArray())
        return '[' + joined(items, ", ") + ']';
    if (value.isObject())
        return items.empty() ? "{}" : "{ " + joined(items, ", ") + " }";
    return value.isString() ? quoteHcl(value.text()) : value.isUnset() ? "null" : value.text();
}

std::string literalIn(const SourceFile& file, const Value& value, bool isTemplate) {
    if (!file.isJson())
        return hclOf(value);
    QString json = QString::fromStdString(value.isAbsent() ? "null" : toJson(value));
    return (isTemplate ? json.replace("${", "$${").replace("%{", "%%{") : json).toStdString();
}

std::string positionIn(const SourceFile& file, std::size_t offset) {
    return fmt::format("{}:{}", file.path(), file.lineOf(offset));
}

} // namespace tfloupe
