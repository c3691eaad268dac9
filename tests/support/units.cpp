#include "tests/support/units.h"

#include "tests/support/files.h"

#include <QFileInfo>

namespace tfloupe::test {
namespace {

template <class T>
T valueOrAbort(const Result<T>& result) {
    if (!result)
        qFatal("%s", result.error().message.c_str());
    return *result;
}

} // namespace

Bundle::Shared openData(const QString& name, bool withSchema) {
    const QString schema = withSchema ? QFileInfo(dataPath(name)).path() + "/schema.json" : "";
    return valueOrAbort(openBundle({.paths = {dataPath(name).toStdString()}, .schemaFile = schema.toStdString()}));
}

Bundle::Shared openText(std::string_view text) {
    return valueOrAbort(openBundle({.pasted = Bytes::copyOf(text)}));
}

std::string planOfUpdate(std::string_view before, std::string_view after, std::string_view extra) {
    return fmt::format(
        R"({{"format_version":"1.2","planned_values":{{}},"resource_changes":[{{"address":"test_thing.it",)"
        R"("mode":"managed","type":"test_thing","name":"it","change":{{"actions":["update"],)"
        R"("before":{},"after":{}{}}}}}]}})",
        before, after, extra);
}

DiffTree::Shared diffOf(const Bundle& bundle, std::string_view address, const Reveal& reveal) {
    const EntryRef ref = valueOrAbort(bundle.find(address));
    return ref.unit->diff(*ref.entry, reveal);
}

const Row& rowAt(const DiffTree& tree, std::string_view path) {
    const Row* row = tree.find(valueOrAbort(parsePath(path)));
    if (!row)
        qFatal("No row at %s", std::string(path).c_str());
    return *row;
}

} // namespace tfloupe::test
