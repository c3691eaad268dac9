#include "core/secrets/secrets.h"

namespace tfloupe {

std::string withRangesHidden(std::string_view text, std::span<const TextRange> ranges) {
    std::string out;
    std::size_t done = 0;
    for (const TextRange& range : ranges) {
        out += text.substr(done, range.begin - done);
        bool lineHidden = false;
        for (const char c : range.of(text)) {
            if (c == '\n')
                out += c;
            else if (!lineHidden)
                out += hiddenText;
            lineHidden = c != '\n';
        }
        done = range.end;
    }
    return out.append(text.substr(done));
}

} // namespace tfloupe
