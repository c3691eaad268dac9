#include "core/document/input.h"

#include "core/document/json_index.h"

namespace tfloupe {

Result<Input> readInput(Bytes::Shared bytes, const std::string& path, const Progress& progress) {
    bytes = Bytes::asUtf8(std::move(bytes));
    const auto document = indexJson(bytes, bytes->view(), progress);
    if (!document)
        return failure(document.error());
    (*document)->path = path == "-" ? "" : path;
    return Input{.documents = {*document}};
}

Result<Input> readInput(const std::vector<std::string>& paths, const Progress& progress) {
    Input all;
    for (const std::string& path : paths) {
        const Result<Input> input = Bytes::read(path, progress.stage(0, 0.3)).and_then([&](Bytes::Shared bytes) {
            return readInput(std::move(bytes), path, progress.stage(0.3, 1));
        });
        if (!input)
            return input;
        all.documents.insert(all.documents.end(), input->documents.begin(), input->documents.end());
    }
    return all;
}

} // namespace tfloupe
