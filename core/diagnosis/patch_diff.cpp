#include "core/diagnosis/patch.h"
#include "core/secrets/secrets.h"
#include "core/value/json.h"

#include <QRegularExpression>

#include <algorithm>

namespace tfloupe {
namespace {

std::string withValuesHidden(const std::string& text, const ArgumentNames& hidden) {
    static const QRegularExpression literal(R"("(?:[^"\\]|\\.)*+"|(?<![\w.\[])\d[\d.]*)");
    std::string out;
    for (const std::string_view line : splitLines(text)) {
        const std::size_t sign = std::min(line.find_first_of("=:"), line.size());
        const QString value = QString::fromUtf8(line.substr(sign));
        // JSON may have many members on a line.
        const auto isNamed = [&](const std::string& name) { return contains(line, quoteJson(name) + ':'); };
        const bool isHidden = hidden.contains(trimmed(line.substr(0, sign))) || std::ranges::any_of(hidden, isNamed);
        out.append(line.substr(0, sign))
            .append((isHidden ? QString(value).replace(literal, QString::fromUtf8(hiddenText)) : value).toStdString())
            .append("\n");
    }
    return out;
}

void appendHunk(std::string& out, const std::string& before, const std::string& after) {
    const std::vector<std::string_view> old = splitLines(before);
    const std::vector<std::string_view> next = splitLines(after);
    const std::size_t head = std::ranges::mismatch(old, next).in1 - old.begin();
    const std::size_t tail =
        std::mismatch(old.rbegin(), old.rend() - head, next.rbegin(), next.rend() - head).first - old.rbegin();
    const auto append = [&](char sign, const std::vector<std::string_view>& lines, std::size_t from, std::size_t to) {
        for (std::string_view line : std::span(lines).subspan(from, to - from)) {
            line.remove_suffix(line.ends_with('\r') ? 1 : 0);
            out.append(1, sign).append(escaped(line, Escaping::Block)).append("\n");
        }
    };
    append(' ', old, 0, head);
    append('-', old, head, old.size() - tail);
    append('+', next, head, next.size() - tail);
    append(' ', old, old.size() - tail, old.size());
}

} // namespace

std::string diffOf(std::vector<Patch> patches, const Secrets& secrets, const ArgumentNames& hidden) {
    std::ranges::stable_sort(patches, [](const Patch& left, const Patch& right) {
        return std::tie(left.file->path(), left.splice.range) < std::tie(right.file->path(), right.splice.range);
    });
    std::string out;
    for (auto patch = patches.begin(); patch != patches.end();) {
        const SourceFile& file = *patch->file;
        TextRange lines{file.lineStart(patch->splice.range.begin), 0};
        std::vector<Splice> splices;
        do {
            const TextRange range = patch->splice.range;
            if (range.end >= lines.end)
                lines.end = file.offsetOfLine(file.lineOf(range.end - (range.size() > 0 ? 1 : 0)) + 1);
            splices.push_back({{range.begin - lines.begin, range.end - lines.begin}, patch->splice.text});
            ++patch;
        } while (patch != patches.end() && patch->file->path() == file.path() && patch->splice.range.begin < lines.end);
        out += "@@ " + printable(positionIn(file, lines.begin)) + '\n';
        const std::string_view before = lines.of(file.text());
        appendHunk(out, withValuesHidden(secrets.redact(before), hidden),
                   withValuesHidden(secrets.redact(spliced(before, std::move(splices))), hidden));
    }
    return out;
}

} // namespace tfloupe
