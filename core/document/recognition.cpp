#include "core/document/recognition.h"

namespace tfloupe {

Result<Document::Format> recogniseFormat(const Document& document) {
    const auto has = [&](std::string_view key) { return document.members.contains(key); };
    if (has("planned_values") || has("resource_changes"))
        return Document::Format::PlanJson;
    if (has("format_version") && (has("values") || document.members.size() == 1))
        return Document::Format::ShownState;
    if (has("lineage") && document.member("version").text() == "4")
        return Document::Format::RawState;
    return failure("This JSON is not a plan or state. Make one with: terraform show -json tfplan > plan.json");
}

} // namespace tfloupe
